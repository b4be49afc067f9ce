"""Your counts are right, but precision_recall always takes 1 to be positive. Does it hand
`positive` on to confusion_counts?"""

CARDS = ["positive-class"]


def precision_recall(actual, predicted, positive=1):
    tp, fp, fn, _ = confusion_counts(actual, predicted)
    return _ratio(tp, tp + fp), _ratio(tp, tp + fn)
