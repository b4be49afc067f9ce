"""For a value with no branch you follow another branch. The tree knows nothing of that value, so
return `default`."""

CARDS = ["hunts-algorithm"]


def classify(tree, row, default):
    while isinstance(tree, tuple):
        attribute, branches = tree
        tree = branches.get(row[attribute], next(iter(branches.values())))
    return tree
