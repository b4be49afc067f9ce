"""You divide by the sum of the squared weights. Their length is the square root of that."""

CARDS = ["svm-margin"]


def _distances(rows, labels, weights, bias):
    length = sum(w**2 for w in weights)
    if length == 0:
        raise ValueError("every weight is 0, so there is no line")
    return [agreement / length for agreement in _agreements(rows, labels, weights, bias)]
