"""Your model holds only the last stump. Add every round's stump to the list."""

CARDS = ["gradient-boosting"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))
        if stump is None:
            break
        stumps.append(stump)
    return start, stumps[-1:]
