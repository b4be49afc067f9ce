def confusion_counts(actual, predicted, positive=1):
    if len(actual) != len(predicted):
        raise ValueError("lengths")
    words = ""
    for i in range(len(actual)):
        words += " T" if (actual[i] == positive) == (predicted[i] == positive) else " F"
        words += "P" if predicted[i] == positive else "N"
    return words.count("TP"), words.count("FP"), words.count("FN"), words.count("TN")


def precision_recall(actual, predicted, positive=1):
    tp, fp, fn, tn = confusion_counts(actual, predicted, positive)
    return (tp / (tp + fp), tp / (tp + fn))
