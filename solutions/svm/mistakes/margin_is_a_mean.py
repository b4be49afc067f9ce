"""You return the mean distance. The margin is the smallest one."""

CARDS = ["svm-margin"]


def margin(rows, labels, weights, bias):
    return sum(_distances(rows, labels, weights, bias)) / len(rows)
