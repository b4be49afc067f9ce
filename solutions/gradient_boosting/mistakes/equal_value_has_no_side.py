"""A stump adds nothing when the value equals its threshold. Whatever is not below the threshold
goes right."""

CARDS = ["regression-stump", "split-threshold"]


def _answer(stump, row):
    feature, threshold, left, right = stump
    if row[feature] == threshold:
        return 0
    return left if row[feature] < threshold else right
