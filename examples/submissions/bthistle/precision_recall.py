def confusion_counts(actual, predicted, positive=1):
    tp = fp = fn = tn = 0
    for truth, guess in zip(actual, predicted, strict=True):
        if guess == positive and truth == positive:
            tp += 1
        elif guess == positive:
            fp += 1
        elif truth == positive:
            fn += 1
        else:
            tn += 1
    return (tp, fp, fn, tn)


def precision_recall(actual, predicted, positive=1):
    tp, fp, fn, tn = confusion_counts(actual, predicted, positive)
    if tp == 0:
        return (0.0, 0.0)
    return (tp / (tp + fp), tp / (tp + fn))
