"""Rows that equal the threshold are on neither of your sides. Every row for which the question is
false belongs on the second side."""

CARDS = ["split-threshold"]


def _thresholds(values):
    return sorted(set(values))[1:-1]


def _sides(values, labels, threshold):
    pairs = list(zip(labels, values, strict=True))
    return [y for y, x in pairs if x < threshold], [y for y, x in pairs if x > threshold]
