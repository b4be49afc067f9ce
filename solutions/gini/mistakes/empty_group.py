"""Your gini gives 1 for an empty list, because there is nothing to subtract. An empty group is a
special case: what does the stub say its impurity is?"""

CARDS = ["gini-empty"]


def gini(labels):
    return 1 - sum((count / len(labels)) ** 2 for count in _counts(labels))
