"""You keep the stump with the largest error. Keep the one with the least."""

CARDS = ["regression-stump"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))[1:]
    ]
    return max(stumps, key=lambda stump: _error(stump, table), default=None)
