"""You divide by the largest amount. Divide by the total, so that the shares add up to 1."""

CARDS = ["feature-importance"]


def feature_importance(tree, rows, labels, impurity):
    removed = [0.0 for _ in rows[0]]
    for feature, amount in _removals(tree, rows, labels, impurity):
        removed[feature] += amount
    total = max(removed)
    return [amount / total for amount in removed] if total else removed
