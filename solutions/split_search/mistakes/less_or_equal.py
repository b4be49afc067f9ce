"""You score the question `row[feature] <= threshold`, but your threshold will be used with `<`.
Rows that equal it then land on the other side from the one that you scored."""

CARDS = ["split-threshold"]


def _thresholds(values):
    return sorted(set(values))[:-1]


def _sides(values, labels, threshold):
    pairs = list(zip(values, labels, strict=True))
    return [y for x, y in pairs if x <= threshold], [y for x, y in pairs if x > threshold]
