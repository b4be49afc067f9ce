"""You round the margin. Return every digit: later steps compare these numbers, and rounding makes
different ones equal."""

CARDS = ["svm-margin"]


def margin(rows, labels, weights, bias):
    return round(min(_distances(rows, labels, weights, bias)), 3)
