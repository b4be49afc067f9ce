"""You multiply the gain by the split information, which rewards many groups. Divide by it."""

CARDS = ["gain-ratio"]


def gain_ratio(groups):
    split_information = _bits([len(group) for group in groups])
    return information_gain(groups) * split_information if split_information else 0.0
