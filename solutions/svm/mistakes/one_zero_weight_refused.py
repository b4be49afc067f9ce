"""You raise ValueError when any weight is 0. That line just ignores one feature: there is no line
only when every weight is 0."""

CARDS = ["svm-margin", "input-checks"]


def _distances(rows, labels, weights, bias):
    length = math.hypot(*weights)
    if 0 in weights:
        raise ValueError("every weight is 0, so there is no line")
    return [agreement / length for agreement in _agreements(rows, labels, weights, bias)]
