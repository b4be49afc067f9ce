"""Your prediction gives `left` to the larger values. The question is `value < threshold`, and yes
goes left."""

CARDS = ["regression-stump", "split-threshold"]


def _answer(stump, row):
    feature, threshold, left, right = stump
    return left if row[feature] > threshold else right
