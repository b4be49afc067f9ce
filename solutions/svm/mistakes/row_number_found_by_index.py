"""You find a row's number with rows.index, which gives the first equal row. Number the rows as you
walk along them."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [
        rows.index(rows[row])
        for row, distance in enumerate(distances)
        if distance - smallest <= 1e-9
    ]
