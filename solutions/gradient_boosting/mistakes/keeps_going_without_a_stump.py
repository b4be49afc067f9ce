"""When fit_stump returns None, you add that to the model. Stop training there."""

CARDS = ["gradient-boosting", "input-checks"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))
        stumps.append(stump)
    return start, stumps
