"""At equal distance your prediction takes the smaller label first. In a (distance, label) pair the
label settles ties, but the rule is about indices."""

CARDS = ["knn-ties"]


def knn_predict(points, labels, query, k):
    _check(k, points)
    pairs = sorted(zip((_distance(point, query) for point in points), labels, strict=True))
    return _winner([label for _, label in pairs[:k]])
