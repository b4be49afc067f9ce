"""You choose the stump by its absolute error. Square each difference."""

CARDS = ["regression-stump"]


def _error(stump, table):
    return sum(abs(target - _answer(stump, row)) for row, target in table)
