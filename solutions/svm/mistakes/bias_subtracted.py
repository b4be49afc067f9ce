"""You subtract the bias from the score. In this exercise it is added."""

CARDS = ["svm-margin"]


def _agreements(rows, labels, weights, bias):
    return [
        label * (sum(w * x for w, x in zip(weights, row, strict=True)) - bias)
        for row, label in zip(rows, labels, strict=True)
    ]
