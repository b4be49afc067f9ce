"""You multiply each share by 2, where the formula squares it. Look at the difference between * and
**."""

CARDS = ["gini-formula"]


def gini(labels):
    return 1 - sum(count / len(labels) * 2 for count in _counts(labels)) if labels else 0.0
