"""You sort each rule's conditions. Keep them in the order of the questions, from the root down."""

CARDS = ["tree-rules"]


def _paths(tree, names):
    if not isinstance(tree, tuple):
        return [([], tree)]
    attribute, branches = tree
    return [
        (sorted([f"{names[attribute]} = {value}", *conditions]), label)
        for value, subtree in branches.items()
        for conditions, label in _paths(subtree, names)
    ]
