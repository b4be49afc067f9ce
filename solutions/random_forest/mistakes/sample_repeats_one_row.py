"""Your sample is one row, n times over. Make a fresh draw for each item."""

CARDS = ["bootstrap-sample"]


def bootstrap_sample(n, rng):
    return [rng.randrange(n)] * n
