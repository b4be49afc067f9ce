"""Gradient boosting with stumps, each a tuple (feature, threshold, left, right)."""

from statistics import fmean


def _answer(stump, row):
    feature, threshold, left, right = stump
    return left if row[feature] < threshold else right


def boosted_predict(start, stumps, learning_rate, row):
    return start + learning_rate * sum(_answer(stump, row) for stump in stumps)


def residuals(rows, targets, start, stumps, learning_rate):
    return [
        target - boosted_predict(start, stumps, learning_rate, row)
        for row, target in zip(rows, targets, strict=True)
    ]


def _stump_at(table, feature, threshold):
    left = [target for row, target in table if row[feature] < threshold]
    right = [target for row, target in table if row[feature] >= threshold]
    return feature, threshold, fmean(left), fmean(right)


def _error(stump, table):
    return sum((target - _answer(stump, row)) ** 2 for row, target in table)


def fit_stump(rows, targets):
    table = list(zip(rows, targets, strict=True))
    stumps = [
        _stump_at(table, feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column))[1:]
    ]
    return min(stumps, key=lambda stump: _error(stump, table), default=None)


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))
        if stump is None:
            break
        stumps.append(stump)
    return start, stumps
