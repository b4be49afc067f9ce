"""You choose the stump whose two means lie furthest apart, which favours one outlier. Choose by the
summed squared error."""

CARDS = ["regression-stump"]


def _error(stump, table):
    return -abs(stump[2] - stump[3])
