"""Your list has one share for each row. It needs one for each feature, so its length is that of a
row."""

CARDS = ["feature-importance"]


def feature_importance(tree, rows, labels, impurity):
    removed = [0.0 for _ in rows]
    for feature, amount in _removals(tree, rows, labels, impurity):
        removed[feature] += amount
    total = sum(removed)
    return [amount / total for amount in removed] if total else removed
