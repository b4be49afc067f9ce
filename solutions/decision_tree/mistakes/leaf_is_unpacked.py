"""Your predict treats the whole tree as a question, but it may be a single leaf. Check for a leaf
before you unpack."""

CARDS = ["tree-parts"]


def predict(tree, row):
    while True:
        feature, threshold, left, right = tree
        tree = left if row[feature] < threshold else right
        if not isinstance(tree, tuple):
            return tree
