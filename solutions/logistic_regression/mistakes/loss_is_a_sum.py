"""You add up the losses. Take their mean, so that the loss does not grow with the number of
rows."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [p if label else 1 - p for label, p in zip(labels, probabilities, strict=True)]
    return sum(-math.log(max(p, 1e-15)) for p in given)
