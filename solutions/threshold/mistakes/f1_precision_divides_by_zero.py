"""With no predicted positives, your precision divides by 0. A ratio whose denominator is zero is
0.0 here."""

CARDS = ["zero-denominator"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    precision, recall = tp / (tp + fp), _ratio(tp, tp + fn)
    return _ratio(2 * precision * recall, precision + recall)
