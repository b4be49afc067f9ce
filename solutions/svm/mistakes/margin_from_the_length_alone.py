"""You return a number that depends only on the weights. That formula needs the nearest row to score
exactly 1: here, measure the rows."""

CARDS = ["svm-margin"]


def margin(rows, labels, weights, bias):
    _distances(rows, labels, weights, bias)
    return 1 / math.hypot(*weights)
