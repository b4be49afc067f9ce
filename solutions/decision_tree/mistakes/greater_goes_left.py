"""Your predict sends the larger values left. The question is `value < threshold`, and yes goes
left."""

CARDS = ["split-threshold"]


def predict(tree, row):
    while isinstance(tree, tuple):
        feature, threshold, left, right = tree
        tree = left if row[feature] > threshold else right
    return tree
