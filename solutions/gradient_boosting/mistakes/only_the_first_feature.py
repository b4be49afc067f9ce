"""Your stump only ever asks about feature 0. Try every feature."""

CARDS = ["regression-stump", "best-split"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in [(0, [row[0] for row in rows])]
        for threshold in sorted(set(column))[1:]
    ]
    return min(stumps, key=lambda stump: _error(stump, table), default=None)
