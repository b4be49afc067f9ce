"""Your rules join their conditions with commas. Write AND between them, as in the stub's
example."""

CARDS = ["tree-rules"]


def tree_rules(tree, names):
    return [
        f"IF {', '.join(conditions)} THEN {label}" if conditions else f"ALWAYS {label}"
        for conditions, label in _paths(tree, names)
    ]
