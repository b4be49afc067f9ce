"""Your gini divides by the number of labels even when there are none. Deal with the empty list
before you divide."""

CARDS = ["gini-empty"]


def gini(labels):
    return 1 - sum(count**2 for count in _counts(labels)) / len(labels) ** 2
