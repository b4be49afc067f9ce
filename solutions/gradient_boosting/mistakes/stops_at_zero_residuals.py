"""You stop once the residuals are all zero. The stub asks for every round: stop only when fit_stump
returns None."""

CARDS = ["gradient-boosting"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))
        if (
            stump is None
            or max(map(abs, residuals(rows, targets, start, stumps, learning_rate))) < 1e-12
        ):
            break
        stumps.append(stump)
    return start, stumps
