"""Your prediction always looks at row[0]. Each stump says which feature it asks about."""

CARDS = ["regression-stump", "split-threshold"]


def _answer(stump, row):
    _, threshold, left, right = stump
    return left if row[0] < threshold else right
