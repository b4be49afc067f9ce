"""Your score leaves out the bias, so the line always passes through the origin. Add it to the
weighted sum."""

CARDS = ["svm-margin"]


def _agreements(rows, labels, weights, bias):
    return [
        label * (sum(w * x for w, x in zip(weights, row, strict=True)))
        for row, label in zip(rows, labels, strict=True)
    ]
