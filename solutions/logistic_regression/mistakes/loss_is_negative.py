"""Your loss is negative. The logarithm of a probability is never above 0, which is why the formula
has a minus sign."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [p if label else 1 - p for label, p in zip(labels, probabilities, strict=True)]
    return fmean(math.log(max(p, 1e-15)) for p in given)
