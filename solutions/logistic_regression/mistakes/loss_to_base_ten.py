"""You use the logarithm to base 10. Log loss uses the natural logarithm, math.log."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [p if label else 1 - p for label, p in zip(labels, probabilities, strict=True)]
    return fmean(-math.log10(max(p, 1e-15)) for p in given)
