"""For class 0 you subtract the logarithm from 1. Take the logarithm of 1 - p."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    return fmean(
        -math.log(max(p, 1e-15)) if label else math.log(max(p, 1e-15)) - 1
        for label, p in zip(labels, probabilities, strict=True)
    )
