"""Your split information treats the groups that hold labels as equal in size. It must use each
group's share of the labels."""

CARDS = ["gain-ratio"]


def gain_ratio(groups):
    split_information = _bits([1 for group in groups if group])
    return information_gain(groups) / split_information if split_information else 0.0
