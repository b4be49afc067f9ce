"""Your entropy treats every label that differs from the first as one class. There may be any number
of classes, and each adds its own term."""

CARDS = ["entropy-formula"]


def entropy(labels):
    first = labels.count(labels[0]) if labels else 0
    return _bits([first, len(labels) - first])
