"""Only the last feature can win, as when the best stump is reset for each one. Keep one best across
all the features."""

CARDS = ["regression-stump"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))[1:]
        if feature == len(rows[0]) - 1
    ]
    return min(stumps, key=lambda stump: _error(stump, table), default=None)
