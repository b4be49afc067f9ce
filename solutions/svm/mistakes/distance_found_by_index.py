"""You find a row's number by looking up its distance, which gives the first row at that distance.
Number the rows as you walk along them."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [distances.index(distance) for distance in distances if distance - smallest <= 1e-9]
