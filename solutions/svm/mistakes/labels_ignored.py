"""You never multiply the score by the label, so a row of class -1 on its own side looks wrong. Use
label * score."""

CARDS = ["svm-margin"]


def _agreements(rows, labels, weights, bias):
    return [(sum(w * x for w, x in zip(weights, row, strict=True)) + bias) for row in rows]
