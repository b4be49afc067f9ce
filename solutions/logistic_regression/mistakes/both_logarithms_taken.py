"""You take the logarithms of both p and 1 - p, and ln(0) fails even when it is multiplied by 0.
Take only that of the true class's probability, raised to at least 1e-15."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    pairs = zip(labels, probabilities, strict=True)
    return -fmean(y * math.log(p) + (1 - y) * math.log(1 - p) for y, p in pairs)
