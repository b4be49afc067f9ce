"""You add the mean squared errors of the two sides, so a side of one row counts as much as a side
of many. Add up the error of every row."""

CARDS = ["regression-stump"]


def _error(stump, table):
    feature, threshold, _, _ = stump
    sides = {True: [], False: []}
    for row, target in table:
        sides[row[feature] < threshold].append((target - _answer(stump, row)) ** 2)
    return sum(map(fmean, sides.values()))
