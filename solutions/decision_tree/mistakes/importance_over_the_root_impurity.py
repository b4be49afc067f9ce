"""You divide by the impurity at the root, but mixed leaves keep some of that. Divide by the total
that the questions remove."""

CARDS = ["feature-importance"]


def feature_importance(tree, rows, labels, impurity):
    removed = [0.0 for _ in rows[0]]
    for feature, amount in _removals(tree, rows, labels, impurity):
        removed[feature] += amount
    total = len(labels) * impurity(labels)
    return [amount / total for amount in removed] if total else removed
