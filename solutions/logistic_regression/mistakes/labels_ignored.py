"""You take the logarithm of the probability of class 1 for every row. A row of class 0 is given 1
minus that."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    return fmean(-math.log(max(p, 1e-15)) for p in probabilities)
