"""Your predict looks inside the tree before it knows that it is a question. A tree may be a single
leaf, so check that first."""

CARDS = ["tree-parts"]


def predict(tree, row):
    while True:
        tree = tree[2] if row[tree[0]] < tree[1] else tree[3]
        if not isinstance(tree, tuple):
            return tree
