"""You subtract the whole model again from residuals that already allow for it. Compute each round's
residuals from the original targets."""

CARDS = ["residual"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = fmean(targets), []
    for _ in range(rounds):
        targets = residuals(rows, targets, start, stumps, learning_rate)
        stump = fit_stump(rows, targets)
        if stump is None:
            break
        stumps.append(stump)
    return start, stumps
