"""Each of your rules holds only the root's question. A rule needs every condition on the way to its
leaf."""

CARDS = ["tree-rules"]


def _paths(tree, names):
    if not isinstance(tree, tuple):
        return [([], tree)]
    attribute, branches = tree
    return [
        ([f"{names[attribute]} = {value}"], label)
        for value, subtree in branches.items()
        for _, label in _paths(subtree, names)
    ]
