"""You return the largest label, however rare. max() of a dict compares its keys: compare the counts
instead."""

CARDS = ["majority-leaf"]


def majority_label(labels):
    return max(labels)
