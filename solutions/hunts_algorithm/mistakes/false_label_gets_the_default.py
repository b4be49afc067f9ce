"""Your classify treats a leaf of 0 or False as a missing branch. Ask whether the value is in the
dict, not whether what you found is truthy."""

CARDS = ["hunts-algorithm"]


def classify(tree, row, default):
    while isinstance(tree, tuple):
        attribute, branches = tree
        if not branches.get(row[attribute]):
            return default
        tree = branches[row[attribute]]
    return tree
