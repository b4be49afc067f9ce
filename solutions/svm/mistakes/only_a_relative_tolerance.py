"""Your tolerance shrinks to nothing near a margin of 0, as that of math.isclose does by default.
Compare the difference with 1e-9 itself."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [row for row, distance in enumerate(distances) if math.isclose(distance, smallest)]
