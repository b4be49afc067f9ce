"""Your predict asks only the first question. What lies on that side may be another question, so
keep going until you reach a leaf."""

CARDS = ["decision-tree"]


def predict(tree, row):
    if isinstance(tree, tuple):
        feature, threshold, left, right = tree
        tree = left if row[feature] < threshold else right
    return tree
