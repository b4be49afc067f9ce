"""You have computed entropy, which is another measure of how mixed a group is. Gini impurity needs
no logarithm."""

import math

CARDS = ["gini-formula"]


def gini(labels):
    return -sum(count / len(labels) * math.log2(count / len(labels)) for count in _counts(labels))
