"""You multiply precision by recall but never divide by their sum. Perfect predictions must score
1."""

CARDS = ["f1-score"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    precision, recall = _ratio(tp, tp + fp), _ratio(tp, tp + fn)
    return 2 * precision * recall
