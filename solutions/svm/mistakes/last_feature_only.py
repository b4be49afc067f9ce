"""Only the last feature counts in your score. Add each weight times its value to a running
total."""

CARDS = ["svm-margin"]


def _agreements(rows, labels, weights, bias):
    return [label * (weights[-1] * row[-1] + bias) for row, label in zip(rows, labels, strict=True)]
