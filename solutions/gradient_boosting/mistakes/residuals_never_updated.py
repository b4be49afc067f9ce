"""You work out the residuals once, so every round fits the same stump. They change each time that a
stump is added."""

CARDS = ["residual", "gradient-boosting"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, [], learning_rate))
        if stump is None:
            break
        stumps.append(stump)
    return start, stumps
