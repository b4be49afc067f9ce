"""A tree that is one leaf has no condition to put after IF. The stub shows how its rule is
written."""

CARDS = ["tree-rules"]


def tree_rules(tree, names):
    return [
        f"IF {' AND '.join(conditions)} THEN {label}" for conditions, label in _paths(tree, names)
    ]
