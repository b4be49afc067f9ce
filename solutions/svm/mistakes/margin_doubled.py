"""You return the width of the whole gap. Here the margin is the distance from the line to the
nearest row, which is half of that."""

CARDS = ["svm-margin"]


def margin(rows, labels, weights, bias):
    return 2 * min(_distances(rows, labels, weights, bias))
