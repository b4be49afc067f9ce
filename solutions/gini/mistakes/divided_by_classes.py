"""You divide each count by the number of classes. A share is a part of all the labels in the
group."""

CARDS = ["gini-formula"]


def gini(labels):
    counts = _counts(labels)
    return 1 - sum((count / len(counts)) ** 2 for count in counts) if labels else 0.0
