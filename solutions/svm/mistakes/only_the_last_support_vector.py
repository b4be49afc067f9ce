"""You return only the last of the closest rows. Every row at that distance is a support vector."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [row for row, distance in enumerate(distances) if distance - smallest <= 1e-9][-1:]
