"""You turn the caller's list of targets into the residuals. Work on a copy."""

CARDS = ["changing-arguments"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))
        if stump is None:
            break
        stumps.append(stump)
    targets[:] = residuals(rows, targets, start, stumps, learning_rate)
    return start, stumps
