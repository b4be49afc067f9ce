"""When every group is empty, you divide by a total of 0 labels. Count the groups that hold labels
first, and return 0.0 if there are fewer than two."""

CARDS = ["gain-ratio", "input-checks"]


def gain_ratio(groups):
    total = sum(map(len, groups))
    split_information = _bits([len(group) / total for group in groups])
    return information_gain(groups) / split_information if split_information else 0.0
