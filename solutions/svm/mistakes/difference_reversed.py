"""Every row passes your test, as happens when the margin minus the distance is compared without
abs. That difference is never positive."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [row for row, distance in enumerate(distances) if smallest - distance <= 1e-9]
