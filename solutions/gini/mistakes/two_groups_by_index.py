"""Your weighted_gini asks for groups that may not be there, as groups[0] and groups[1] do. There
may be any number of groups, even none."""

CARDS = ["gini-split"]


def weighted_gini(groups):
    pair = [group for group in (groups[0], groups[1]) if group]
    return sum(len(group) / sum(map(len, pair)) * gini(group) for group in pair)
