"""Only the last row counts in your loss. Add each row's loss to a running total."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [p if label else 1 - p for label, p in zip(labels, probabilities, strict=True)]
    return -math.log(max(given[-1], 1e-15)) / len(given)
