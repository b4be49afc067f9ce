"""When a feature is asked about twice, you keep only the later amount. Add up all of a feature's
questions."""

CARDS = ["feature-importance"]


def feature_importance(tree, rows, labels, impurity):
    removed = [0.0 for _ in rows[0]]
    for feature, amount in _removals(tree, rows, labels, impurity):
        removed[feature] = amount
    total = sum(removed)
    return [amount / total for amount in removed] if total else removed
