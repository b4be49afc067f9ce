"""You take the absolute value of the smallest distance. Keep its sign, which says that a row is on
the wrong side."""

CARDS = ["svm-margin"]


def margin(rows, labels, weights, bias):
    return abs(min(_distances(rows, labels, weights, bias)))
