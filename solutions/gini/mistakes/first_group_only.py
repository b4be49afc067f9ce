"""Only the first group gets into your weighted sum. Is your return inside the loop?"""

CARDS = ["gini-split"]


def weighted_gini(groups):
    total = sum(map(len, groups))
    return len(groups[0]) / total * gini(groups[0]) if total else 0.0
