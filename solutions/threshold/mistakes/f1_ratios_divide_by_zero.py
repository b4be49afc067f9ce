"""With no predicted positives or no true ones, you divide by 0. Guard each ratio: one whose
denominator is zero is 0.0."""

CARDS = ["zero-denominator"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return _ratio(2 * precision * recall, precision + recall)
