"""With no true positives, precision and recall are both 0, and you divide by their sum. F1 is 0.0
then."""

CARDS = ["zero-denominator", "f1-score"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    precision, recall = _ratio(tp, tp + fp), _ratio(tp, tp + fn)
    return 2 * precision * recall / (precision + recall)
