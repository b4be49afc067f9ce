"""Your sample has fewer than n rows. Draw exactly n times: the repeats are what leave some rows
out."""

CARDS = ["bootstrap-sample"]


def bootstrap_sample(n, rng):
    return rng.choices(range(n), k=n - 1)
