"""Your classify asks only the first question. A branch may lead to another question, so go on until
you reach a leaf."""

CARDS = ["hunts-algorithm"]


def classify(tree, row, default):
    if isinstance(tree, tuple):
        attribute, branches = tree
        if row[attribute] not in branches:
            return default
        tree = branches[row[attribute]]
    return tree
