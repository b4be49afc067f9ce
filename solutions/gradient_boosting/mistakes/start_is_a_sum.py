"""Your model starts at the sum of the targets. Start from their mean."""

CARDS = ["gradient-boosting"]


def boost(rows, targets, rounds, learning_rate):
    start, stumps = sum(targets), []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))
        if stump is None:
            break
        stumps.append(stump)
    return start, stumps
