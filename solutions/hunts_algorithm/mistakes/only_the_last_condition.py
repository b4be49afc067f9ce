"""Each of your rules holds only the last question. A rule needs every condition on the way from the
root to its leaf."""

CARDS = ["tree-rules"]


def _paths(tree, names):
    if not isinstance(tree, tuple):
        return [([], tree)]
    attribute, branches = tree
    return [
        (conditions or [f"{names[attribute]} = {value}"], label)
        for value, subtree in branches.items()
        for conditions, label in _paths(subtree, names)
    ]
