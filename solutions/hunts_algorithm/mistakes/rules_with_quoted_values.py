"""Your rules put quotes around text values, as repr does. Write the value as print would."""

CARDS = ["tree-rules"]


def _paths(tree, names):
    if not isinstance(tree, tuple):
        return [([], tree)]
    attribute, branches = tree
    return [
        ([f"{names[attribute]} = {value!r}", *conditions], label)
        for value, subtree in branches.items()
        for conditions, label in _paths(subtree, names)
    ]
