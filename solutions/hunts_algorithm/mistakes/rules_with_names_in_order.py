"""Your rules take the names in order, one for each level. Each question holds the index of its own
name."""

CARDS = ["tree-rules"]


def _paths(tree, names):
    if not isinstance(tree, tuple):
        return [([], tree)]
    _, branches = tree
    return [
        ([f"{names[0]} = {value}", *conditions], label)
        for value, subtree in branches.items()
        for conditions, label in _paths(subtree, names[1:])
    ]
