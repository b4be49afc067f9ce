"""A tree that is one leaf gives you no rule. It has one, which starts with ALWAYS."""

CARDS = ["tree-rules"]


def tree_rules(tree, names):
    return [f"IF {' AND '.join(path)} THEN {label}" for path, label in _paths(tree, names) if path]
