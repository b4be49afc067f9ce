"""You sort the caller's list of labels, which changes it. Counting needs no order, and sorted()
would give you a copy."""

CARDS = ["changing-arguments"]


def entropy(labels):
    labels.sort()
    return _bits(Counter(labels).values())
