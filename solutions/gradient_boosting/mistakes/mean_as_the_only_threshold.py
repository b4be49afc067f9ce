"""You try only each feature's mean as a threshold. Try one between every two neighbouring
values."""

CARDS = ["split-threshold"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        if len(set(column)) > 1
        for threshold in [fmean(column)]
    ]
    return min(stumps, key=lambda stump: _error(stump, table), default=None)
