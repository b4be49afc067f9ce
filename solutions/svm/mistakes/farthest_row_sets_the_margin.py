"""You return the largest signed distance. The margin is set by the row with the smallest."""

CARDS = ["svm-margin"]


def margin(rows, labels, weights, bias):
    return max(_distances(rows, labels, weights, bias))
