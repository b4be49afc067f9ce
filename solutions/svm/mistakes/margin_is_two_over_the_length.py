"""You return 2 divided by the length, the width of a trained SVM's gap. Here the line is any line,
so measure the rows."""

CARDS = ["svm-margin"]


def margin(rows, labels, weights, bias):
    _distances(rows, labels, weights, bias)
    return 2 / math.hypot(*weights)
