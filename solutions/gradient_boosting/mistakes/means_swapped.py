"""Your stump holds the right side's mean first. `left` is the mean of the rows below the
threshold."""

CARDS = ["regression-stump"]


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
    return feature, threshold, right, left
