"""Your F1 equals the recall, as when both ratios have the same denominator. Precision divides by
the predicted positives."""

CARDS = ["f1-score", "precision"]


def f1_score(actual, predicted):
    tp, _, fn = _outcomes(_pairs(actual, predicted))
    return _ratio(tp, tp + fn)
