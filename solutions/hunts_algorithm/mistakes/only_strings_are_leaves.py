"""Your classify takes only strings for leaves, but labels may be integers or booleans. A question
is a tuple, and anything else is a leaf."""

CARDS = ["hunts-algorithm"]


def classify(tree, row, default):
    while not isinstance(tree, str):
        attribute, branches = tree
        if row[attribute] not in branches:
            return default
        tree = branches[row[attribute]]
    return tree
