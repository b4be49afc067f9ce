"""Your F1 equals the precision, as when both ratios have the same denominator. Recall divides by
the truly positive examples."""

CARDS = ["f1-score", "recall"]


def f1_score(actual, predicted):
    tp, fp, _ = _outcomes(_pairs(actual, predicted))
    return _ratio(tp, tp + fp)
