"""When every weight is 0, you return None. Raise ValueError, so that the caller cannot miss it."""

CARDS = ["input-checks"]


def margin(rows, labels, weights, bias):
    return min(_distances(rows, labels, weights, bias)) if any(weights) else None
