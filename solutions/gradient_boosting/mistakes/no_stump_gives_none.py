"""When fit_stump returns None, you return None. Stop training, and return the model that you
have."""

CARDS = ["gradient-boosting", "input-checks"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))
        if stump is None:
            return None
        stumps.append(stump)
    return start, stumps
