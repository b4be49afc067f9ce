"""Your gini is highest for a pure group, so it measures purity. You have the sum of the squared
shares, and one step is left."""

CARDS = ["gini-formula", "gini-impurity"]


def gini(labels):
    return sum((count / len(labels)) ** 2 for count in _counts(labels))
