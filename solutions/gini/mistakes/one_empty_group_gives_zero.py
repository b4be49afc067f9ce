"""One empty group makes your whole answer 0. It should weigh nothing, while the other groups still
count."""

CARDS = ["gini-empty", "gini-split"]


def weighted_gini(groups):
    if not all(groups):
        return 0.0
    return sum(len(group) / sum(map(len, groups)) * gini(group) for group in groups)
