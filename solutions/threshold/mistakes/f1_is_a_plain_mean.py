"""You take the plain mean of precision and recall. F1 is their harmonic mean, which stays low if
either one is."""

CARDS = ["f1-score"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    return (_ratio(tp, tp + fp) + _ratio(tp, tp + fn)) / 2
