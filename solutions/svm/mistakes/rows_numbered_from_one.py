"""Your row numbers start at 1. The number of rows[i] is i."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [row for row, distance in enumerate(distances, 1) if distance - smallest <= 1e-9]
