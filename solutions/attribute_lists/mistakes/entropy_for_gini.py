"""You score the sides by entropy. This exercise asks for the Gini impurity."""

import math

CARDS = ["gini-split"]


def _gini(counts):
    return -sum(n / counts.total() * math.log2(n / counts.total()) for n in counts.values())
