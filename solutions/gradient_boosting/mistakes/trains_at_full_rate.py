"""While training, you take each stump's whole answer off the residuals. The model only adds
learning_rate times that, so more is left to fit."""

CARDS = ["learning-rate", "residual"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps, 1))
        if stump is None:
            break
        stumps.append(stump)
    return start, stumps
