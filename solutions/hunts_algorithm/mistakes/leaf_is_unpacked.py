"""Your classify treats the whole tree as a question, but it may be a single leaf. Check for a leaf
before you unpack."""

CARDS = ["tree-parts"]


def classify(tree, row, default):
    attribute, branches = tree
    branch = branches.get(row[attribute], default)
    return classify(branch, row, default) if isinstance(branch, tuple) else branch
