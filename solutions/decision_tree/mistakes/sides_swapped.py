"""Your predict takes the wrong side. A row goes left when its value is below the threshold, and
otherwise right."""

CARDS = ["split-threshold"]


def predict(tree, row):
    while isinstance(tree, tuple):
        feature, threshold, left, right = tree
        tree = right if row[feature] < threshold else left
    return tree
