"""With no positives in either list you return 1. A ratio whose denominator is zero is 0.0 here."""

CARDS = ["zero-denominator"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    return _ratio(2 * tp, 2 * tp + fp + fn) if tp + fp + fn else 1.0
