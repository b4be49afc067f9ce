"""Your gini treats the labels as two classes: one, and all the rest. With three classes or more,
each needs a share of its own."""

CARDS = ["gini-formula", "gini-worst"]


def _counts(labels):
    first = labels.count(labels[0])
    return first, len(labels) - first
