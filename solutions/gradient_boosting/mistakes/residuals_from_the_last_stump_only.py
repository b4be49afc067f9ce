"""Your residuals take account of only the latest stump. They are what the whole model so far gets
wrong."""

CARDS = ["residual"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps[-1:], learning_rate))
        if stump is None:
            break
        stumps.append(stump)
    return start, stumps
