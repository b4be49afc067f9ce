"""You return the last row's distance. Keep the smallest that you have seen."""

CARDS = ["svm-margin"]


def margin(rows, labels, weights, bias):
    return _distances(rows, labels, weights, bias)[-1]
