"""Your margin is never above 0, as happens when the smallest so far starts there. Start from the
first row's distance, or infinity."""

CARDS = ["svm-margin"]


def margin(rows, labels, weights, bias):
    return min(0, *_distances(rows, labels, weights, bias))
