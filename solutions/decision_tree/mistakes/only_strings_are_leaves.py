"""Your predict takes only strings for leaves, but labels may be integers or booleans too. Ask
whether the tree is a tuple."""

CARDS = ["decision-tree"]


def predict(tree, row):
    while not isinstance(tree, str):
        feature, threshold, left, right = tree
        tree = left if row[feature] < threshold else right
    return tree
