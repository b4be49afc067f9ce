"""Below the first question, a value with no branch gives None. Hand `default` on in the recursive
call."""

CARDS = ["hunts-algorithm"]


def classify(tree, row, default):
    while isinstance(tree, tuple):
        attribute, branches = tree
        if row[attribute] not in branches:
            return default
        tree, default = branches[row[attribute]], None
    return tree
