"""Your four counts are right, but you return them as (tn, fp, fn, tp). Check the order that the
stub asks for."""

CARDS = ["confusion-matrix"]


def confusion_counts(actual, predicted, positive=1):
    return tuple(map(_cells(actual, predicted, positive).count, ("tn", "fp", "fn", "tp")))
