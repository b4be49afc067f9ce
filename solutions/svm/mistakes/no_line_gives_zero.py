"""When every weight is 0, you return 0. There is no line to measure from, so raise ValueError."""

CARDS = ["input-checks"]


def margin(rows, labels, weights, bias):
    return min(_distances(rows, labels, weights, bias)) if any(weights) else 0.0
