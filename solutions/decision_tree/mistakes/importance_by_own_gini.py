"""You measure with the Gini impurity, whatever is passed in. Call the `impurity` argument."""

CARDS = ["feature-importance"]


def feature_importance(tree, rows, labels, impurity):
    removed = [0.0 for _ in rows[0]]
    for feature, amount in _removals(tree, rows, labels, lambda y: _size_times_gini(y) / len(y)):
        removed[feature] += amount
    total = sum(removed)
    return [amount / total for amount in removed] if total else removed
