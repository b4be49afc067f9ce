"""Your gini returns None for an empty list. An empty group has an impurity too, and it is a
number."""

CARDS = ["gini-empty"]


def gini(labels):
    return 1 - sum((count / len(labels)) ** 2 for count in _counts(labels)) if labels else None
