"""You round the loss. Return every digit: later steps compare these numbers, and rounding makes
different ones equal."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [p if label else 1 - p for label, p in zip(labels, probabilities, strict=True)]
    return round(fmean(-math.log(max(p, 1e-15)) for p in given), 3)
