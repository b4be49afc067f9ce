"""Your F1 is slightly off, as when a small number is added to each denominator. Test for a zero
denominator instead."""

CARDS = ["zero-denominator"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    precision, recall = tp / (tp + fp + 1e-7), tp / (tp + fn + 1e-7)
    return 2 * precision * recall / (precision + recall + 1e-7)
