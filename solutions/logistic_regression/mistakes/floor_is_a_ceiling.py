"""You take the smaller of the probability and 1e-15. To raise tiny values to that floor, take the
larger."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [p if label else 1 - p for label, p in zip(labels, probabilities, strict=True)]
    return fmean(-math.log(min(p, 1e-15)) for p in given)
