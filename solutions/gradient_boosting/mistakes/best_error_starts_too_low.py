"""You find no stump when all the errors are large, as happens when the best error starts at a fixed
number. Start from None or infinity."""

CARDS = ["regression-stump"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))[1:]
    ]
    stumps = [stump for stump in stumps if _error(stump, table) < 1e9]
    return min(stumps, key=lambda stump: _error(stump, table), default=None)
