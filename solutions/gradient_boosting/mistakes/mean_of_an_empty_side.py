"""You take the mean of a side that has no rows. Skip any question that leaves a side empty, such as
`value < the smallest value`."""

CARDS = ["regression-stump", "input-checks"]


def _stump_at(table, feature, threshold):
    left = [target for row, target in table if row[feature] < threshold]
    right = [target for row, target in table if row[feature] >= threshold]
    return feature, threshold, sum(left) / len(left), sum(right) / len(right)


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))
    ]
    return min(stumps, key=lambda stump: _error(stump, table), default=None)
