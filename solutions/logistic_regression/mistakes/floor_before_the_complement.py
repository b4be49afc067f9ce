"""You put the floor of 1e-15 on p, but class 0 is given 1 - p, which can still be 0. Apply the
floor to what the true class gets."""

CARDS = ["log-loss"]


def log_loss(labels, probabilities):
    given = [
        max(p, 1e-15) if label else 1 - p for label, p in zip(labels, probabilities, strict=True)
    ]
    return fmean(-math.log(p) for p in given)
