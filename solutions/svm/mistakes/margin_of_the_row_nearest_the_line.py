"""You choose the row that is nearest to the line on either side. The smallest signed distance
belongs to the row that is furthest on the wrong side."""

CARDS = ["svm-margin"]


def margin(rows, labels, weights, bias):
    return min(_distances(rows, labels, weights, bias), key=abs)
