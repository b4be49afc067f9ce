"""You go on splitting rows that all have the same label. Such a node is a leaf, whatever find_split
would say."""

CARDS = ["cart", "majority-leaf"]


def _may_split(labels, max_depth):
    return max_depth > 0
