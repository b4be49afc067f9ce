"""You store each stump already multiplied by the learning rate. Keep it as fit_stump gave it, since
predicting applies the rate."""

CARDS = ["learning-rate"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))
        if stump is None:
            break
        stumps.append(stump)
    return start, [
        (f, t, learning_rate * left, learning_rate * right) for f, t, left, right in stumps
    ]
