from collections import Counter


def _counts(labels):
    return Counter(labels).values()


def gini(labels):
    if not labels:
        return 0.0
    return 1 - sum((count / len(labels)) ** 2 for count in _counts(labels))


def weighted_gini(groups):
    total = sum(len(group) for group in groups)
    if not total:
        return 0.0
    return sum(len(group) * gini(group) for group in groups) / total
