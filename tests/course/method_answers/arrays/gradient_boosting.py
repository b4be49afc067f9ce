import numpy as np


def boosted_predict(start, stumps, learning_rate, row):
    answers = [
        np.where(row[feature] < threshold, *leaves) for feature, threshold, *leaves in stumps
    ]
    return start + learning_rate * np.sum(answers)


def residuals(rows, targets, start, stumps, learning_rate):
    return np.subtract(targets, [boosted_predict(start, stumps, learning_rate, r) for r in rows])


def fit_stump(rows, targets):
    x, y = np.array(rows, dtype=float), np.array(targets, dtype=float)
    errors, stumps = [], []
    for feature in np.arange(x.shape[1])[::-1]:
        for threshold in np.nextafter(np.unique(x[:, feature])[:-1], np.inf):
            left, right = y[x[:, feature] < threshold], y[x[:, feature] >= threshold]
            errors.append(left.var() * left.size + right.var() * right.size)
            stumps.append((feature, threshold, left.mean(), right.mean()))
    return stumps[np.argmin(errors)] if stumps else None


def boost(rows, targets, rounds, learning_rate):
    start, stumps = np.mean(targets), ()
    for _ in range(rounds if np.ptp(rows, axis=0).any() else 0):
        stumps += (fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate)),)
    return start, stumps
