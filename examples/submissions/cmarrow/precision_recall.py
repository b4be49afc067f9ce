def confusion_counts(actual, predicted, positive=1):
    if len(predicted) != len(actual):
        raise ValueError("different lengths")
    real = {i for i in range(len(actual)) if actual[i] == positive}
    flagged = {i for i in range(len(actual)) if predicted[i] == positive}
    neither = len(actual) - len(real | flagged)
    return len(real & flagged), len(flagged - real), len(real - flagged), neither


def precision_recall(actual, predicted, positive=1):
    counts = confusion_counts(actual, predicted, positive)
    hits = counts[0]
    return hits / max(hits + counts[1], 1), hits / max(hits + counts[2], 1)
