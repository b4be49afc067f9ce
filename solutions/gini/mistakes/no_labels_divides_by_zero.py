"""Your weighted_gini divides by zero when there are no labels at all. That happens with no groups,
and also with groups that are all empty."""

CARDS = ["gini-empty", "gini-split"]


def weighted_gini(groups):
    return sum(len(group) * gini(group) for group in groups) / sum(map(len, groups))
