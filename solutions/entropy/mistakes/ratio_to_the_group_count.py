"""You divide the gain by the number of groups. Divide by the split information: the entropy formula
on the groups' shares."""

CARDS = ["gain-ratio"]


def gain_ratio(groups):
    split_information = len(groups)
    return information_gain(groups) / split_information if split_information else 0.0
