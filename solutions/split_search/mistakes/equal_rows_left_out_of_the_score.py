"""Rows that equal the threshold are missing from your score. Every row for which the question is
false belongs on the second side."""

CARDS = ["split-threshold", "gini-split"]


def _splits(rows, labels):
    for feature in _features(rows):
        pairs = [(row[feature], label) for row, label in zip(rows, labels, strict=True)]
        for threshold in _thresholds(x for x, _ in pairs):
            sides = [y for x, y in pairs if x < threshold], [y for x, y in pairs if x > threshold]
            yield feature, threshold, sum(len(side) * _gini(side) for side in sides) / len(rows)
