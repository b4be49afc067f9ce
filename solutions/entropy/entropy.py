"""Entropy, information gain and gain ratio."""

import math
from collections import Counter


def _bits(sizes):
    """The entropy of a whole that is divided into parts of these sizes."""
    total = sum(sizes)
    return math.fsum(size / total * math.log2(total / size) for size in sizes if size)


def entropy(labels):
    return _bits(Counter(labels).values())


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(len(group) * entropy(group) for group in groups) / len(together)
    return entropy(together) - after


def gain_ratio(groups):
    split_information = _bits([len(group) for group in groups])
    return information_gain(groups) / split_information if split_information else 0.0
