"""Your prediction takes the wrong side of each stump. A value below the threshold gets `left`, and
any other gets `right`."""

CARDS = ["regression-stump", "split-threshold"]


def _answer(stump, row):
    feature, threshold, left, right = stump
    return right if row[feature] < threshold else left
