"""You use the probability of the class that the row is not in. A label of 1 is given p, and a label
of 0 is given 1 - p."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [1 - p if label else p for label, p in zip(labels, probabilities, strict=True)]
    return fmean(-math.log(max(p, 1e-15)) for p in given)
