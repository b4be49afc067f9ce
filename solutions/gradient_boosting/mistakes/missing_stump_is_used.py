"""You use the result of fit_stump even when it is None. Check for that, and stop training there."""

CARDS = ["gradient-boosting", "input-checks"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))
        stumps.append(tuple(stump))
    return start, stumps
