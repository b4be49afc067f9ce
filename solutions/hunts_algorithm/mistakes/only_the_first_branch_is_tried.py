"""You return `default` as soon as the first branch does not match. Do so only when none of the
branches does."""

CARDS = ["hunts-algorithm"]


def classify(tree, row, default):
    while isinstance(tree, tuple):
        attribute, branches = tree
        if row[attribute] != next(iter(branches)):
            return default
        tree = branches[row[attribute]]
    return tree
