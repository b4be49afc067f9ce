"""You return the best question with the means of the last one that you tried. Store all four parts
together."""

CARDS = ["regression-stump"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))[1:]
    ]
    best = min(stumps, key=lambda stump: _error(stump, table), default=None)
    return best and (*best[:2], *stumps[-1][2:])
