"""For lists of different lengths, precision_recall returns zeros and raises nothing. Does an
`except` catch more than a division by zero, or is the check missing here?"""

CARDS = ["input-checks"]


def precision_recall(actual, predicted, positive=1):
    if len(actual) != len(predicted):
        return 0.0, 0.0
    tp, fp, fn, _ = confusion_counts(actual, predicted, positive)
    return _ratio(tp, tp + fp), _ratio(tp, tp + fn)
