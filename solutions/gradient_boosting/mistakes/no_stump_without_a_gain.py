"""You return None when no stump lowers the error. None is only for rows that no question can
divide."""

CARDS = ["regression-stump"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))[1:]
    ]
    before = sum((target - fmean(targets)) ** 2 for target in targets)
    stumps = [stump for stump in stumps if _error(stump, table) < before - 1e-12]
    return min(stumps, key=lambda stump: _error(stump, table), default=None)
