"""A branch's condition is still there in the rules of the next branch. Give each branch its own
copy of the conditions so far."""

CARDS = ["tree-rules", "shared-state"]


def _paths(tree, names, conditions=()):
    if not isinstance(tree, tuple):
        return [(conditions, tree)]
    paths = []
    for value, subtree in tree[1].items():
        conditions += (f"{names[tree[0]]} = {value}",)
        paths += _paths(subtree, names, conditions)
    return paths
