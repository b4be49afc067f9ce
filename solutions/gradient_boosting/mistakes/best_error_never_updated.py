"""You end with the last stump that you tried, whatever its error. When a stump beats the best so
far, store its error too."""

CARDS = ["regression-stump"]


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))[1:]
    ]
    return stumps[-1] if stumps else None
