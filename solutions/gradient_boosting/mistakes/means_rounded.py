"""You round the two means. Return every digit: later steps compare these numbers, and rounding
makes different ones equal."""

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
    return feature, threshold, round(left, 2), round(right, 2)
