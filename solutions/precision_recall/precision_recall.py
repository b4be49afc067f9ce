def _pairs(actual, predicted):
    return zip(actual, predicted, strict=True)  # ValueError if the lengths differ


def _is_positive(label, positive):
    return label == positive


def _cell(truth, guess, positive):
    if _is_positive(guess, positive):
        return "tp" if _is_positive(truth, positive) else "fp"
    return "fn" if _is_positive(truth, positive) else "tn"


def _cells(actual, predicted, positive):
    return [_cell(truth, guess, positive) for truth, guess in _pairs(actual, predicted)]


def _ratio(part, whole):
    return part / whole if whole else 0.0


def confusion_counts(actual, predicted, positive=1):
    return tuple(map(_cells(actual, predicted, positive).count, ("tp", "fp", "fn", "tn")))


def precision_recall(actual, predicted, positive=1):
    tp, fp, fn, _ = confusion_counts(actual, predicted, positive)
    return _ratio(tp, tp + fp), _ratio(tp, tp + fn)
