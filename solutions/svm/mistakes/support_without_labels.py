"""Your support_vectors never multiplies the score by the label. Use the same signed distances as
`margin` does."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [
        row
        for row, distance in enumerate(distances)
        if abs(distance * labels[row] - smallest) <= 1e-9
    ]
