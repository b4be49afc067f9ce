from collections import Counter


def gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())


def weighted_gini(groups):
    total = sum(len(group) for group in groups)
    if total == 0:
        return 0.0
    return sum(len(group) * gini(group) for group in groups) / total
