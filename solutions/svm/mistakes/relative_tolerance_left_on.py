"""Your tolerance grows with the margin. np.isclose adds 1e-5 of its second argument to `atol`
unless you pass rtol=0."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [
        row
        for row, distance in enumerate(distances)
        if distance - smallest <= 1e-9 + 1e-5 * abs(smallest)
    ]
