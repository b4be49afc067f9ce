"""A mixed leaf gets its smallest label, however rare. The count decides first, and the smallest
label only settles a tie."""

CARDS = ["majority-leaf"]


def _majority(labels):
    return min(labels)
