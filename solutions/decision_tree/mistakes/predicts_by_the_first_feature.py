"""Your predict always looks at row[0]. Each question says which feature it asks about."""

CARDS = ["decision-tree"]


def predict(tree, row):
    while isinstance(tree, tuple):
        _feature, threshold, left, right = tree
        tree = left if row[0] < threshold else right
    return tree
