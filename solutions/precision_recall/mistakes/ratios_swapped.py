"""Your precision and recall have changed places. Precision is about the examples that were
predicted positive, and recall is about those that really are."""

CARDS = ["precision", "recall"]


def precision_recall(actual, predicted, positive=1):
    tp, fp, fn, _ = confusion_counts(actual, predicted, positive)
    return _ratio(tp, tp + fn), _ratio(tp, tp + fp)
