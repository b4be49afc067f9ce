"""Your CART tree stops when the best question does not lower the impurity. Ask it anyway: it may be
what lets the next question work."""

CARDS = ["cart", "best-split"]


def cart_tree(rows, labels, max_depth):
    def helpful_split(rows, labels):
        split = _gini_split(rows, labels)
        sides = _divide(rows, labels, *split[:2]) if split else [(rows, labels)]
        after = sum(_size_times_gini(side) for _, side in sides)
        return split if after < _size_times_gini(labels) - 1e-12 else None

    return grow_tree(rows, labels, max_depth, helpful_split)
