"""When every weight is 0, your support_vectors divides by a length of 0. Raise ValueError first."""

CARDS = ["input-checks"]


def support_vectors(rows, labels, weights, bias):
    distances = [a / math.hypot(*weights) for a in _agreements(rows, labels, weights, bias)]
    smallest = min(distances)
    return [row for row, distance in enumerate(distances) if distance - smallest <= 1e-9]
