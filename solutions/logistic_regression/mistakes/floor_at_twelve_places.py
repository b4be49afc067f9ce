"""Your floor on the probability is 1e-12. The stub asks for 1e-15, and the choice sets the cost of
a certain, wrong answer."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [p if label else 1 - p for label, p in zip(labels, probabilities, strict=True)]
    return fmean(-math.log(max(p, 1e-12)) for p in given)
