"""You join a value to the rule with +, which fails for a number. Use str() or an f-string."""

CARDS = ["tree-rules"]


def _paths(tree, names):
    if not isinstance(tree, tuple):
        return [([], tree)]
    attribute, branches = tree
    return [
        ([names[attribute] + " = " + value, *conditions], label)
        for value, subtree in branches.items()
        for conditions, label in _paths(subtree, names)
    ]
