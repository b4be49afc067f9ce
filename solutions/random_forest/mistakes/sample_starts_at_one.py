"""Your sample counts the rows from 1, so it can hold n, which is not a row. Row numbers run from 0
to n - 1."""

CARDS = ["bootstrap-sample"]


def bootstrap_sample(n, rng):
    return [rng.randint(1, n) for _ in range(n)]
