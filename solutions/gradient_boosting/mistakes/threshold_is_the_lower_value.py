"""Your threshold is the largest value of the left side, as if the question were `<=`. With `value <
threshold`, use the next value or the midpoint."""

CARDS = ["split-threshold"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))[1:]
    ]
    best = min(stumps, key=lambda stump: _error(stump, table), default=None)
    if best is None:
        return None
    feature, threshold, left, right = best
    return feature, max(row[feature] for row in rows if row[feature] < threshold), left, right
