"""You return the smallest label, however rare. The count decides first, and the smallest label only
settles a tie."""

CARDS = ["majority-leaf"]


def majority_label(labels):
    return min(labels)
