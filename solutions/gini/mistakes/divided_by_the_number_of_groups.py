"""You divide by the number of groups, where a group's weight is its share of all the labels. What
does len(groups) count?"""

CARDS = ["gini-split"]


def weighted_gini(groups):
    return sum(len(group) / len(groups) * gini(group) for group in groups)
