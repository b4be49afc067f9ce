"""You accept a question that leaves one side without rows. Both sides need a row, and if no
question gives that, return None."""

CARDS = ["regression-stump"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))[1:]
    ]
    return min(
        stumps, key=lambda stump: _error(stump, table), default=(0, rows[0][0], 0, fmean(targets))
    )
