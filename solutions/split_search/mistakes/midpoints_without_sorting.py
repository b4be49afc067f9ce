"""You take midpoints between rows in the order that they were given, and so miss some gaps.
Neighbouring values are neighbours only once they are sorted."""

from itertools import pairwise

CARDS = ["split-threshold"]


def _thresholds(values):
    return [(a + b) / 2 for a, b in pairwise(values) if (a + b) / 2 > min(values)]
