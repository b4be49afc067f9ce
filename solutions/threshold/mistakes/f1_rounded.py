"""You round the F1 score. Return every digit: later steps compare these numbers, and rounding makes
different ones equal."""

CARDS = ["f1-score"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    return round(_ratio(2 * tp, 2 * tp + fp + fn), 3)
