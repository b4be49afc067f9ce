"""Your recall has the true negatives in its denominator. Recall is a share of the real positives:
which two cells hold those?"""

CARDS = ["recall"]


def precision_recall(actual, predicted, positive=1):
    tp, fp, _, tn = confusion_counts(actual, predicted, positive)
    return _ratio(tp, tp + fp), _ratio(tp, tp + tn)
