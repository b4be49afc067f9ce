"""In your special case for zero you return a single number. The caller always expects two: a
precision and a recall."""

CARDS = ["zero-denominator"]


def precision_recall(actual, predicted, positive=1):
    tp, fp, fn, _ = confusion_counts(actual, predicted, positive)
    return (tp / (tp + fp), tp / (tp + fn)) if tp else 0.0
