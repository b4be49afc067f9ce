"""Your CART tree stops one question early. grow_tree counts the depth down itself, so give it
max_depth unchanged."""

CARDS = ["tree-depth"]


def cart_tree(rows, labels, max_depth):
    return grow_tree(rows, labels, max_depth - 1, _gini_split)
