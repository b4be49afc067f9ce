"""You add the bias once for each feature. Add it once to the whole score."""

CARDS = ["svm-margin"]


def _agreements(rows, labels, weights, bias):
    return [
        label * (sum(w * x for w, x in zip(weights, row, strict=True)) + bias * len(row))
        for row, label in zip(rows, labels, strict=True)
    ]
