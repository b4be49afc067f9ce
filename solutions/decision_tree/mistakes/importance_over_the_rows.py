"""You divide by the number of rows. Divide by the total that all the features remove, so that the
shares add up to 1."""

CARDS = ["feature-importance"]


def feature_importance(tree, rows, labels, impurity):
    removed = [0.0 for _ in rows[0]]
    for feature, amount in _removals(tree, rows, labels, impurity):
        removed[feature] += amount
    total = len(rows)
    return [amount / total for amount in removed] if total else removed
