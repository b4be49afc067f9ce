"""Your rules take only strings for leaves, but labels may be integers or booleans. A question is a
tuple, and anything else is a leaf. Use str() or an f-string to write it."""

CARDS = ["tree-rules"]


def _paths(tree, names):
    if isinstance(tree, str):
        return [([], tree)]
    attribute, branches = tree
    return [
        ([f"{names[attribute]} = {value}", *conditions], label)
        for value, subtree in branches.items()
        for conditions, label in _paths(subtree, names)
    ]
