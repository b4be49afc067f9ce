"""Your predict gives None for a tree with a question. A recursive call hands its answer to the
caller only if you return it."""

CARDS = ["decision-tree"]


def predict(tree, row):
    if not isinstance(tree, tuple):
        return tree
    return None
