"""For a tree that is one leaf you return the rule itself. Return a list that holds that one
rule."""

CARDS = ["tree-rules"]


def tree_rules(tree, names):
    if not isinstance(tree, tuple):
        return f"ALWAYS {tree}"
    return [
        f"IF {' AND '.join(conditions)} THEN {label}" if conditions else f"ALWAYS {label}"
        for conditions, label in _paths(tree, names)
    ]
