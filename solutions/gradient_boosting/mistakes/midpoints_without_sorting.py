"""You take midpoints of values that are neighbours in the rows, which misses some questions. Sort
each feature's values first."""

import itertools

CARDS = ["split-threshold"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in [(a + b) / 2 for a, b in itertools.pairwise(column) if a != b]
    ]
    return min(stumps, key=lambda stump: _error(stump, table), default=None)
