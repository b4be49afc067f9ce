"""Your rules list their conditions from the leaf up. Start with the question at the root."""

CARDS = ["tree-rules"]


def _paths(tree, names):
    if not isinstance(tree, tuple):
        return [([], tree)]
    attribute, branches = tree
    return [
        ([*conditions, f"{names[attribute]} = {value}"], label)
        for value, subtree in branches.items()
        for conditions, label in _paths(subtree, names)
    ]
