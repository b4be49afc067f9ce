def confusion_counts(actual, predicted, positive=1):
    tp = sum(a == p == positive for a, p in zip(actual, predicted, strict=True))
    fp = list(predicted).count(positive) - tp
    fn = list(actual).count(positive) - tp
    return tp, fp, fn, len(actual) - tp - fp - fn


def divide(top, bottom):
    try:
        return top / bottom
    except ZeroDivisionError:
        return 0.0


def precision_recall(actual, predicted, positive=1):
    tp, fp, fn, tn = confusion_counts(actual, predicted, positive)
    return divide(tp, tp + fn), divide(tp, tp + fp)
