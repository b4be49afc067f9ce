from collections import Counter


def confusion_counts(actual, predicted, positive=1):
    is_positive = [label == positive for label in actual]
    is_flagged = [label == positive for label in predicted]
    cells = Counter(zip(is_flagged, is_positive, strict=True))
    return tuple(cells[flag, truth] for flag in (True, False) for truth in (True, False))


def precision_recall(actual, predicted, positive=1):
    hits, *errors = confusion_counts(actual, predicted, positive)
    return tuple(hits / (hits + wrong) if hits else 0.0 for wrong in errors[:2])
