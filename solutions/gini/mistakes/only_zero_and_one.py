"""Your gini looks only for the labels 0 and 1. Labels can be any strings, integers or booleans, so
find the classes from the list itself."""

CARDS = ["gini-formula"]


def _counts(labels):
    return labels.count(0), labels.count(1)
