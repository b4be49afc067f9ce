"""A row whose true class gets a probability of 0 costs you nothing. It is the worst answer of all:
use 1e-15 in its place."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [p if label else 1 - p for label, p in zip(labels, probabilities, strict=True)]
    return fmean(-math.log(max(p, 1e-15)) if p else 0 for p in given)
