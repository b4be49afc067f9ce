"""You divide each side's sum by the number of all the rows. Divide by the number of rows on that
side."""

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
    share = fmean(row[feature] < threshold for row in rows)
    return feature, threshold, left * share, right * (1 - share)
