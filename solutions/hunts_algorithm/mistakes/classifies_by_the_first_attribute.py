"""Your classify always looks at row[0]. Each question says which attribute it asks about."""

CARDS = ["hunts-algorithm"]


def classify(tree, row, default):
    while isinstance(tree, tuple):
        _, branches = tree
        if row[0] not in branches:
            return default
        tree = branches[row[0]]
    return tree
