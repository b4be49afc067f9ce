"""Your rules give the attribute's number. Look up its name in `names`."""

CARDS = ["tree-rules"]


def _paths(tree, names):
    if not isinstance(tree, tuple):
        return [([], tree)]
    attribute, branches = tree
    return [
        ([f"{attribute} = {value}", *conditions], label)
        for value, subtree in branches.items()
        for conditions, label in _paths(subtree, names)
    ]
