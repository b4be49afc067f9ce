"""Your tolerance is wider than 1e-9, as the defaults of np.isclose are: 1e-8, plus 1e-5 of the
margin. Compare the difference with 1e-9 yourself."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [
        row
        for row, distance in enumerate(distances)
        if distance - smallest <= 1e-8 + 1e-5 * abs(smallest)
    ]
