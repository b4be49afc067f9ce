"""Your sample has more than n rows. Draw exactly n times."""

CARDS = ["bootstrap-sample"]


def bootstrap_sample(n, rng):
    return rng.choices(range(n), k=n + 1)
