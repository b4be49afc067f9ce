"""You raise a negative margin to 0. Keep its sign, which says that a row is on the wrong side."""

CARDS = ["svm-margin"]


def margin(rows, labels, weights, bias):
    return max(0, min(_distances(rows, labels, weights, bias)))
