"""You replace only a probability of exactly 0. Anything below 1e-15 must be raised to it."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [p if label else 1 - p for label, p in zip(labels, probabilities, strict=True)]
    return fmean(-math.log(p or 1e-15) for p in given)
