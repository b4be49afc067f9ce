"""You keep p above 0, but 1 - p is still 0 when p is 1. Apply the floor of 1e-15 to the probability
of the true class, and take only its logarithm."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    pairs = zip(labels, probabilities, strict=True)
    return -fmean(y * math.log(max(p, 1e-15)) + (1 - y) * math.log(1 - p) for y, p in pairs)
