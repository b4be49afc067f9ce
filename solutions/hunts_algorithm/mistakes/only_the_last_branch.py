"""You keep the rules of the last branch alone. Add each branch's rules to one list."""

CARDS = ["tree-rules"]


def _paths(tree, names):
    if not isinstance(tree, tuple):
        return [([], tree)]
    attribute, branches = tree
    return [
        ([f"{names[attribute]} = {value}", *conditions], label)
        for value, subtree in list(branches.items())[-1:]
        for conditions, label in _paths(subtree, names)
    ]
