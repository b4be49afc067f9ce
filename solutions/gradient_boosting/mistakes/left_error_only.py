"""You choose the stump by the error of its left side alone. Add the squared errors of both
sides."""

CARDS = ["regression-stump"]


def _error(stump, table):
    return sum(
        (target - _answer(stump, row)) ** 2 for row, target in table if row[stump[0]] < stump[1]
    )
