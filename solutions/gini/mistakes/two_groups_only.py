"""Your weighted_gini looks at the first two groups only. There may be any number of them."""

CARDS = ["gini-split"]


def weighted_gini(groups):
    pair = [group for group in groups[:2] if group]
    return sum(len(group) / sum(map(len, pair)) * gini(group) for group in pair)
