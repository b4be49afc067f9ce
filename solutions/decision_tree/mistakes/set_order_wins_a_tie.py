"""In a tie you return whichever label a set gives first, and a set has no order to rely on. Take
the smallest of the tied labels."""

CARDS = ["majority-leaf"]


def majority_label(labels):
    return max(set(labels), key=labels.count)
