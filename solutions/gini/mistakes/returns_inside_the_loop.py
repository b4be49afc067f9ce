"""Only the first class gets into your sum. Is your return inside the loop?"""

CARDS = ["gini-formula"]


def _counts(labels):
    return [labels.count(labels[0])]
