"""You use the absolute distance, so a row on the wrong side looks safe. Multiply the score by the
label."""

CARDS = ["svm-margin"]


def _distances(rows, labels, weights, bias):
    length = math.hypot(*weights)
    if length == 0:
        raise ValueError("every weight is 0, so there is no line")
    return [abs(agreement) / length for agreement in _agreements(rows, labels, weights, bias)]
