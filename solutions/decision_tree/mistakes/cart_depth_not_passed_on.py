"""Your CART tree grows past max_depth. Hand that limit on to grow_tree as it is."""

CARDS = ["tree-depth"]


def cart_tree(rows, labels, max_depth):
    return grow_tree(rows, labels, len(rows), _gini_split)
