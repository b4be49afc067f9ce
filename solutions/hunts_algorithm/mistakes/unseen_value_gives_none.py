"""For a value with no branch you return None. Return the `default` that is passed in."""

CARDS = ["hunts-algorithm"]


def classify(tree, row, default):
    while isinstance(tree, tuple):
        attribute, branches = tree
        if row[attribute] not in branches:
            return None
        tree = branches[row[attribute]]
    return tree
