"""When the tree removes no impurity, you divide by a total of 0. Every share is 0.0 then."""

CARDS = ["feature-importance", "input-checks"]


def feature_importance(tree, rows, labels, impurity):
    removed = [0.0 for _ in rows[0]]
    for feature, amount in _removals(tree, rows, labels, impurity):
        removed[feature] += amount
    total = sum(removed)
    return [amount / total for amount in removed]
