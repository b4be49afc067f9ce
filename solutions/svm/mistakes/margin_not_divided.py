"""You return the smallest label * score, which doubles if the weights do, though the line is the
same. Divide by the length of the weights."""

CARDS = ["svm-margin"]


def _distances(rows, labels, weights, bias):
    length = math.hypot(*weights)
    if length == 0:
        raise ValueError("every weight is 0, so there is no line")
    return [float(agreement) for agreement in _agreements(rows, labels, weights, bias)]
