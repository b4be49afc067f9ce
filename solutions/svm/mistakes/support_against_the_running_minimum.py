"""You keep rows that were the closest so far, even when a later one is closer. Find the margin
first, and then pick the rows."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    return [
        row
        for row, distance in enumerate(distances)
        if distance - min(distances[: row + 1]) <= 1e-9
    ]
