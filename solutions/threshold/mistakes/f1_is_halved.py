"""Your F1 is half of what it should be. Perfect predictions must score 1."""

CARDS = ["f1-score"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    return _ratio(tp, 2 * tp + fp + fn)
