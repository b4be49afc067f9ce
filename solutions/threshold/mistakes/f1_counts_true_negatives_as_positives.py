"""You count every right prediction as a true positive. A true positive is a 1 that is predicted as
1."""

CARDS = ["f1-score", "precision"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    tp = len(actual) - fp - fn
    return _ratio(2 * tp, 2 * tp + fp + fn)
