"""When no question divides the rows, you take the best of an empty list. Return None in that
case."""

CARDS = ["regression-stump", "input-checks"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))[1:]
    ]
    return min(stumps, key=lambda stump: _error(stump, table))
