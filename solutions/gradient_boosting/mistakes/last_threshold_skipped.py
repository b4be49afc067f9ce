"""You skip the last threshold of each feature. The largest value alone on the right is a question
too."""

CARDS = ["split-threshold"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))[1:-1]
    ]
    return min(stumps, key=lambda stump: _error(stump, table), default=None)
