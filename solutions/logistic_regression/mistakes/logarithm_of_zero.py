"""You take the logarithm of the probability however small it is, and ln(0) does not exist. Use
1e-15 wherever the true class gets less."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [p if label else 1 - p for label, p in zip(labels, probabilities, strict=True)]
    return fmean(-math.log(p) for p in given)
