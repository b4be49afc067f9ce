"""You multiply only the weighted sum by the label, and add the bias afterwards. The label
multiplies the whole score."""

CARDS = ["svm-margin"]


def _agreements(rows, labels, weights, bias):
    return [
        label * (sum(w * x for w, x in zip(weights, row, strict=True))) + bias
        for row, label in zip(rows, labels, strict=True)
    ]
