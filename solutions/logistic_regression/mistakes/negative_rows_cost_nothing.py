"""Rows of class 0 add nothing to your loss. Each costs -ln(1 - p)."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [p if label else 1 for label, p in zip(labels, probabilities, strict=True)]
    return fmean(-math.log(max(p, 1e-15)) for p in given)
