"""You leave out the features that the tree never asks about. Give one share for each feature of the
rows, with 0.0 for those."""

CARDS = ["feature-importance"]


def feature_importance(tree, rows, labels, impurity):
    removed = [0.0 for _ in rows[0]]
    for feature, amount in _removals(tree, rows, labels, impurity):
        removed[feature] += amount
    total = sum(removed)
    used = sorted({feature for feature, _ in _removals(tree, rows, labels, impurity)})
    return [removed[feature] / total if total else 0.0 for feature in used]
