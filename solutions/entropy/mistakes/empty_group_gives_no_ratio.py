"""One empty group makes your ratio 0. Skip the empty groups: the ratio is 0.0 only if fewer than
two groups hold labels."""

CARDS = ["gain-ratio"]


def gain_ratio(groups):
    split_information = _bits([len(group) for group in groups])
    return (
        information_gain(groups) / split_information if split_information and all(groups) else 0.0
    )
