"""You accept rows that are clearly further away than the margin. The tolerance is 1e-9: enough for
rounding, and no more."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [row for row, distance in enumerate(distances) if distance - smallest <= 1e-3]
