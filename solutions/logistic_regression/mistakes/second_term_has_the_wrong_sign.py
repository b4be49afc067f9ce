"""Rows of class 0 lower your loss. The minus sign belongs to the terms of both classes."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    return fmean(
        -math.log(max(p, 1e-15)) if label else math.log(max(1 - p, 1e-15))
        for label, p in zip(labels, probabilities, strict=True)
    )
