"""All your branches add to one list of conditions, so each rule also holds those of earlier leaves.
Give each branch its own copy."""

CARDS = ["tree-rules", "shared-state"]


def _paths(tree, names, conditions=None):
    conditions = [] if conditions is None else conditions
    if not isinstance(tree, tuple):
        return [(list(conditions), tree)]
    paths = []
    for value, subtree in tree[1].items():
        conditions.append(f"{names[tree[0]]} = {value}")
        paths += _paths(subtree, names, conditions)
    return paths
