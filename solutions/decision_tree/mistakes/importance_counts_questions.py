"""You count how often each feature is asked about. Add up how much impurity its questions remove,
since one good question outweighs many poor ones."""

CARDS = ["feature-importance"]


def feature_importance(tree, rows, labels, impurity):
    removed = [0.0 for _ in rows[0]]
    for feature, _amount in _removals(tree, rows, labels, impurity):
        removed[feature] += 1
    total = sum(removed)
    return [amount / total for amount in removed] if total else removed
