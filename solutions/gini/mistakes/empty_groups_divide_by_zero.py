"""Your weighted_gini copes with no groups, but divides by zero when there are groups and all are
empty. Check the number that you divide by."""

CARDS = ["gini-empty", "gini-split"]


def weighted_gini(groups):
    return sum(len(group) / sum(map(len, groups)) * gini(group) for group in groups)
