"""You take the square root of precision times recall. F1 is twice their product, divided by their
sum."""

CARDS = ["f1-score"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    precision, recall = _ratio(tp, tp + fp), _ratio(tp, tp + fn)
    return math.sqrt(precision * recall)
