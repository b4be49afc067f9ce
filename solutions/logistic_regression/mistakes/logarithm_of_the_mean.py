"""You take the logarithm of the mean probability. Take each row's logarithm first, and then the
mean."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [p if label else 1 - p for label, p in zip(labels, probabilities, strict=True)]
    return -math.log(max(fmean(given), 1e-15))
