"""You ignore the signs of the distance and the margin, so a row on the other side can match.
Compare the signed distances."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [
        row for row, distance in enumerate(distances) if abs(abs(distance) - abs(smallest)) <= 1e-9
    ]
