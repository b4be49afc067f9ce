"""You fit each stump to the prediction minus the target, so it pushes the wrong way. Fit it to the
target minus the prediction."""

CARDS = ["residual"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(
            rows, [-r for r in residuals(rows, targets, start, stumps, learning_rate)]
        )
        if stump is None:
            break
        stumps.append(stump)
    return start, stumps
