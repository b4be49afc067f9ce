"""When two classes have the same count, you use only one of them. Is there a set of counts or
shares where you meant a set of labels?"""

CARDS = ["gini-formula"]


def _counts(labels):
    return set(map(labels.count, labels))
