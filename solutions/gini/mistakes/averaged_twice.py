"""You weigh each group by its share, and then divide by the number of groups as well. The shares
add up to 1, so the weighted sum is already an average."""

CARDS = ["gini-split"]


def weighted_gini(groups):
    total = sum(map(len, groups))
    return sum(len(group) / total / len(groups) * gini(group) for group in groups if group)
