"""Your four counts are right, but you return them as (tp, tn, fp, fn). Check the order that the
stub asks for."""

CARDS = ["confusion-matrix"]


def confusion_counts(actual, predicted, positive=1):
    cells = _cells(actual, predicted, positive)
    return cells.count("tp"), cells.count("tn"), cells.count("fp"), cells.count("fn")


def precision_recall(actual, predicted, positive=1):
    tp, _, fp, fn = confusion_counts(actual, predicted, positive)
    return _ratio(tp, tp + fp), _ratio(tp, tp + fn)
