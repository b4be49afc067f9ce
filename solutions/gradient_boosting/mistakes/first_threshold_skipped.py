"""You skip the first threshold of each feature. The smallest value alone on the left is a question
too."""

CARDS = ["split-threshold"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))[2:]
    ]
    return min(stumps, key=lambda stump: _error(stump, table), default=None)
