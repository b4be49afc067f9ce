"""When every weight is 0, you return an empty list. Raise ValueError, as `margin` does."""

CARDS = ["input-checks"]


def support_vectors(rows, labels, weights, bias):
    if not any(weights):
        return []
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [row for row, distance in enumerate(distances) if distance - smallest <= 1e-9]
