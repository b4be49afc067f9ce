"""Your classify looks up a branch that may not exist. A value that the tree never saw gets the
default."""

CARDS = ["hunts-algorithm", "input-checks"]


def classify(tree, row, default):
    while isinstance(tree, tuple):
        attribute, branches = tree
        tree = branches[row[attribute]]
    return tree
