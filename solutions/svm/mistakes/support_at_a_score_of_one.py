"""You take the rows whose label * score is 1, which holds only for a trained, scaled line. Take
those whose distance equals the margin."""

CARDS = ["support-vector"]


def support_vectors(rows, labels, weights, bias):
    _distances(rows, labels, weights, bias)
    agreements = _agreements(rows, labels, weights, bias)
    return [row for row, agreement in enumerate(agreements) if abs(agreement - 1) <= 1e-9]
