"""You compare unsigned distances with the margin, which has a sign. Use the same signed distances
as `margin` does."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [row for row, distance in enumerate(distances) if abs(abs(distance) - smallest) <= 1e-9]
