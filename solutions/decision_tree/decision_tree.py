"""A CART decision tree. A leaf is a label; a question is (feature, threshold, left, right)."""

from collections import Counter


def majority_label(labels):
    counts = Counter(labels)
    return max(sorted(counts), key=counts.get)


def predict(tree, row):
    while isinstance(tree, tuple):
        feature, threshold, left, right = tree
        tree = left if row[feature] < threshold else right
    return tree


def _divide(rows, labels, feature, threshold):
    """(rows, labels) for the left side, and the same for the right."""
    left, right = ([], []), ([], [])
    for row, label in zip(rows, labels, strict=True):
        side_rows, side_labels = left if row[feature] < threshold else right
        side_rows.append(row)
        side_labels.append(label)
    return left, right


def _may_split(labels, max_depth):
    return max_depth > 0 and len(set(labels)) > 1


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if _may_split(labels, max_depth) else None
    if split is None:
        return majority_label(labels)
    feature, threshold, _ = split
    sides = _divide(rows, labels, feature, threshold)
    return feature, threshold, *(grow_tree(*side, max_depth - 1, find_split) for side in sides)


def _size_times_gini(labels):
    return len(labels) - sum(count**2 for count in Counter(labels).values()) / len(labels)


def _gini_split(rows, labels):
    def cost(question):
        return sum(_size_times_gini(side) for _, side in _divide(rows, labels, *question))

    questions = [
        (feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column) - {min(column)})
    ]
    return (*min(questions, key=cost), None) if questions else None


def cart_tree(rows, labels, max_depth):
    return grow_tree(rows, labels, max_depth, _gini_split)


def _removals(tree, rows, labels, impurity):
    """For each question, its feature and the impurity that it removes."""
    if not isinstance(tree, tuple):
        return
    feature, threshold, *subtrees = tree
    sides = _divide(rows, labels, feature, threshold)
    after = sum(len(side) * impurity(side) for _, side in sides)
    yield feature, len(labels) * impurity(labels) - after
    for subtree, side in zip(subtrees, sides, strict=True):
        yield from _removals(subtree, *side, impurity)


def feature_importance(tree, rows, labels, impurity):
    removed = [0.0 for _ in rows[0]]
    for feature, amount in _removals(tree, rows, labels, impurity):
        removed[feature] += amount
    total = sum(removed)
    return [amount / total for amount in removed] if total else removed
