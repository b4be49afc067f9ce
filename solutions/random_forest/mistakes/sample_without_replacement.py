"""Your sample holds every row exactly once, so every tree would learn from the same data. Draw each
row afresh, so that repeats are possible."""

CARDS = ["bootstrap-sample"]


def bootstrap_sample(n, rng):
    return rng.sample(range(n), k=n)
