"""When the tree removes no impurity, you share it out evenly. No feature has helped, so every share
is 0.0."""

CARDS = ["feature-importance"]


def feature_importance(tree, rows, labels, impurity):
    removed = [0.0 for _ in rows[0]]
    for feature, amount in _removals(tree, rows, labels, impurity):
        removed[feature] += amount
    total = sum(removed)
    return [amount / total for amount in removed] if total else [1 / len(removed)] * len(removed)
