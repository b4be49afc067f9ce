"""Your predict sends a value that equals the threshold to the left. The question is row[feature] <
threshold, so that value goes right."""

CARDS = ["split-threshold"]


def predict(tree, row):
    while isinstance(tree, tuple):
        feature, threshold, left, right = tree
        tree = left if row[feature] <= threshold else right
    return tree
