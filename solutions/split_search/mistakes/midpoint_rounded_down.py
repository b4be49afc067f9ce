"""Your midpoints are rounded down, so the one between 1 and 2 is 1, and parts nothing. Look at the
difference between / and //."""

from itertools import pairwise

CARDS = ["split-threshold"]


def _thresholds(values):
    midpoints = [(low + high) // 2 for low, high in pairwise(sorted(set(values)))]
    return [midpoint for midpoint in midpoints if midpoint > min(values)]
