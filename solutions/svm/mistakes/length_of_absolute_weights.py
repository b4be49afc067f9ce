"""Your length adds up the sizes of the weights. Square them, add, and take the square root."""

CARDS = ["svm-margin"]


def _distances(rows, labels, weights, bias):
    length = sum(map(abs, weights))
    if length == 0:
        raise ValueError("every weight is 0, so there is no line")
    return [agreement / length for agreement in _agreements(rows, labels, weights, bias)]
