"""Your rules join their conditions with a lower-case `and`. Write each rule exactly as in the
stub's example."""

CARDS = ["tree-rules"]


def tree_rules(tree, names):
    return [
        f"IF {' and '.join(conditions)} THEN {label}" if conditions else f"ALWAYS {label}"
        for conditions, label in _paths(tree, names)
    ]
