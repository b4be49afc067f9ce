def confusion_counts(actual, predicted, positive=1):
    counts = [0, 0, 0, 0]
    for a, p in zip(actual, predicted, strict=True):
        if p == positive:
            counts[0 if a == positive else 1] += 1
        else:
            counts[2 if a == positive else 3] += 1
    return tuple(counts)


def precision_recall(actual, predicted, positive=1):
    c = confusion_counts(actual, predicted, positive)
    return (c[0] / (c[0] + c[1]), c[0] / (c[0] + c[2]))
