"""You return the rows themselves. Return their numbers."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [rows[row] for row, distance in enumerate(distances) if distance - smallest <= 1e-9]
