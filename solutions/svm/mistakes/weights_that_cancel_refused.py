"""You raise ValueError when the weights add up to 0, as 1 and -1 do. Check that every weight is 0,
or that the length is."""

CARDS = ["svm-margin", "input-checks"]


def _distances(rows, labels, weights, bias):
    length = math.hypot(*weights)
    if sum(weights) == 0:
        raise ValueError("every weight is 0, so there is no line")
    return [agreement / length for agreement in _agreements(rows, labels, weights, bias)]
