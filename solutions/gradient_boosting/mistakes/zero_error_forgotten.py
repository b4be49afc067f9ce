"""An error of 0 is replaced by a later, worse one. 0 counts as false in an `if`, so test for no
best error with `is None`."""

CARDS = ["regression-stump"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))[1:]
    ]
    best, lowest = None, None
    for stump in stumps:
        if not lowest or _error(stump, table) < lowest:
            best, lowest = stump, _error(stump, table)
    return best
