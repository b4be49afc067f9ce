"""Attribute lists, as in SLIQ and SPRINT. An entry is (value, label, row_number)."""

from collections import Counter
from itertools import pairwise


def make_lists(rows, labels):
    return [
        [
            (column[row], labels[row], row)
            for row in sorted(range(len(rows)), key=column.__getitem__)
        ]
        for column in zip(*rows, strict=True)
    ]


def running_counts(entries):
    passed, found = Counter(), []
    for (value, label, _), (next_value, _, _) in pairwise(entries):
        passed[label] += 1
        if next_value != value:
            found.append((next_value, dict(passed)))
    return found


def _gini(counts):
    return 1 - sum((count / counts.total()) ** 2 for count in counts.values())


def _score(below, totals):
    sides = (below, totals - below)
    return sum(side.total() * _gini(side) for side in sides) / totals.total()


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None
    best = min(scores, key=scores.get)
    return best, scores[best]


def split_lists(lists, attribute, threshold):
    goes_left = {row for value, _, row in lists[attribute] if value < threshold}
    left = [[entry for entry in entries if entry[2] in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry[2] not in goes_left] for entries in lists]
    return left, right
