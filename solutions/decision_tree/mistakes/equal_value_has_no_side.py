"""Your predict has no branch for a value that equals the threshold. Whatever is not below it goes
right."""

CARDS = ["split-threshold"]


def predict(tree, row):
    while isinstance(tree, tuple):
        feature, threshold, left, right = tree
        if row[feature] == threshold:
            return None
        tree = left if row[feature] < threshold else right
    return tree
