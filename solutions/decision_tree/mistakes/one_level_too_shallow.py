"""Your tree stops one question early. With a max_depth of 1, it may still ask one question."""

CARDS = ["tree-depth"]


def _may_split(labels, max_depth):
    return max_depth > 1 and len(set(labels)) > 1
