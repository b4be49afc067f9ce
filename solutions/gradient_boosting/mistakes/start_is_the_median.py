"""Your model starts at the median of the targets. Under squared error, the best single guess is
their mean."""

CARDS = ["gradient-boosting"]


def boost(rows, targets, rounds, learning_rate):
    ordered = sorted(targets)
    middle = len(ordered) // 2
    start, stumps = (ordered[middle] + ordered[~middle]) / 2, []
    for _ in range(rounds):
        stump = fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))
        if stump is None:
            break
        stumps.append(stump)
    return start, stumps
