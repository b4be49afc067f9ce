"""When one negative label is mistaken for another, you count nothing. Every example belongs in one
cell, so the four counts should add up to the length of the list."""

CARDS = ["positive-class", "confusion-matrix"]


def _cells(actual, predicted, positive):
    pairs = _pairs(actual, predicted)
    return [_cell(a, p, positive) for a, p in pairs if a == p or positive in (a, p)]
