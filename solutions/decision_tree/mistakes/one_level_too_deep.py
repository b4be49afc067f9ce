"""Your tree asks one question more than max_depth allows. With a max_depth of 0, the whole tree is
one leaf."""

CARDS = ["tree-depth"]


def _may_split(labels, max_depth):
    return max_depth >= 0 and len(set(labels)) > 1
