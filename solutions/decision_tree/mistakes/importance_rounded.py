"""You round the shares. Return every digit: later steps compare these numbers, and rounding makes
different ones equal."""

CARDS = ["feature-importance"]


def feature_importance(tree, rows, labels, impurity):
    removed = [0.0 for _ in rows[0]]
    for feature, amount in _removals(tree, rows, labels, impurity):
        removed[feature] += amount
    total = sum(removed)
    return [round(amount / total, 3) for amount in removed] if total else removed
