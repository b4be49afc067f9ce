"""You compare label * score with the margin, which is a distance. Divide by the length of the
weights first."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [
        row
        for row, distance in enumerate(_agreements(rows, labels, weights, bias))
        if abs(distance - smallest) <= 1e-9
    ]
