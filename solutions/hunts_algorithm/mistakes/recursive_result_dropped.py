"""Your classify gives None when a branch exists. A recursive call hands its answer to the caller
only if you return it."""

CARDS = ["hunts-algorithm"]


def classify(tree, row, default):
    if not isinstance(tree, tuple):
        return tree
    if row[tree[0]] not in tree[1]:
        return default
    return None
