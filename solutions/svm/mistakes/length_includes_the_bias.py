"""Your length includes the bias. The bias only shifts the line, so the length is that of the
weights alone."""

CARDS = ["svm-margin"]


def _distances(rows, labels, weights, bias):
    length = math.hypot(*weights, bias)
    if length == 0:
        raise ValueError("every weight is 0, so there is no line")
    return [agreement / length for agreement in _agreements(rows, labels, weights, bias)]
