"""You compare distances with ==, and rounding makes equal ones differ in their last digit. Allow a
difference of 1e-9."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [row for row, distance in enumerate(distances) if distance == smallest]
