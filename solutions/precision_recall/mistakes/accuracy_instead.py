"""Your precision is the share of all examples that were classed rightly, which is accuracy.
Precision looks only at those predicted positive."""

CARDS = ["precision", "accuracy"]


def precision_recall(actual, predicted, positive=1):
    tp, _, fn, tn = confusion_counts(actual, predicted, positive)
    return _ratio(tp + tn, len(actual)), _ratio(tp, tp + fn)
