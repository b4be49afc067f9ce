"""You multiply each impurity by its group's size, so the result grows with the data. The weights of
an average must add up to 1."""

CARDS = ["gini-split"]


def weighted_gini(groups):
    return sum(len(group) * gini(group) for group in groups)
