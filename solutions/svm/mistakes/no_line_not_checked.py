"""When every weight is 0, you divide by a length of 0. Raise ValueError first."""

CARDS = ["svm-margin", "input-checks"]


def _distances(rows, labels, weights, bias):
    length = math.hypot(*weights)
    return [agreement / length for agreement in _agreements(rows, labels, weights, bias)]
