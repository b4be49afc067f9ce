"""You divide the gain by the entropy of the labels. The split information ignores the classes: it
comes from the sizes of the groups alone."""

CARDS = ["gain-ratio", "c45"]


def gain_ratio(groups):
    split_information = entropy([label for group in groups for label in group])
    return information_gain(groups) / split_information if split_information else 0.0
