"""Your conditions use ==. Write them as the stub does, with one = between spaces."""

CARDS = ["tree-rules"]


def _paths(tree, names):
    if not isinstance(tree, tuple):
        return [([], tree)]
    attribute, branches = tree
    return [
        ([f"{names[attribute]} == {value}", *conditions], label)
        for value, subtree in branches.items()
        for conditions, label in _paths(subtree, names)
    ]
