"""Your weighted_gini gives every group the same weight. A group of 100 labels should count for more
than a group of 2."""

CARDS = ["gini-split"]


def weighted_gini(groups):
    return sum(map(gini, groups)) / len(groups) if groups else 0.0
