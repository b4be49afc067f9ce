"""You divide by the precision alone and then add the recall. The denominator is their sum, so it
needs brackets."""

CARDS = ["f1-score"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    precision, recall = _ratio(tp, tp + fp), _ratio(tp, tp + fn)
    return _ratio(2 * precision * recall, precision) + recall
