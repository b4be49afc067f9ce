"""You do one round too few. Check the range of your loop."""

CARDS = ["gradient-boosting"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds - 1):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))
        if stump is None:
            break
        stumps.append(stump)
    return start, stumps
