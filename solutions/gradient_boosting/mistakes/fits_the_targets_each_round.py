"""You fit a stump to the targets themselves. Fit each one to the residuals: what the model so far,
`start` included, still gets wrong."""

CARDS = ["residual", "gradient-boosting"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, targets)
        if stump is None:
            break
        stumps.append(stump)
    return start, stumps
