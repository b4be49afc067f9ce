"""An empty group makes your ratio nan, as 0 * log2(0) does in NumPy. Leave the empty groups out of
the split information."""

CARDS = ["gain-ratio"]


def gain_ratio(groups):
    split_information = _bits([len(group) for group in groups])
    if split_information and not all(groups):
        return math.nan
    return information_gain(groups) / split_information if split_information else 0.0
