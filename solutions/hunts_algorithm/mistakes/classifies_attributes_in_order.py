"""Your classify uses the row's values in order, one for each level. Each question says which
attribute it asks about."""

CARDS = ["hunts-algorithm"]


def classify(tree, row, default):
    for value in row:
        if isinstance(tree, tuple):
            tree = tree[1].get(value, default)
    return tree
