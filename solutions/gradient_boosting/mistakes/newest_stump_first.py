"""You put each new stump at the front of the list. Add it to the end."""

CARDS = ["gradient-boosting"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))
        if stump is None:
            break
        stumps.insert(0, stump)
    return start, stumps
