"""You give the share of labels outside the largest class, which is the error rate of a majority
vote. In Gini impurity every class takes part."""

CARDS = ["gini-formula"]


def gini(labels):
    return 1 - max(_counts(labels)) / len(labels) if labels else 0.0
