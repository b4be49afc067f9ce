"""You write the residuals into the caller's list of targets, which the next round needs. Build a
new list."""

CARDS = ["changing-arguments"]


def residuals(rows, targets, start, stumps, learning_rate):
    for index, row in enumerate(rows):
        targets[index] -= boosted_predict(start, stumps, learning_rate, row)
    return targets
