"""You add 1e-15 to every probability. Use it only in place of one that is smaller."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [p if label else 1 - p for label, p in zip(labels, probabilities, strict=True)]
    return fmean(-math.log(p + 1e-15) for p in given)
