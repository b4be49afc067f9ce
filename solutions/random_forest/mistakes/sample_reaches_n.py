"""Your sample can hold n, which is not a row. randint includes both of its ends."""

CARDS = ["bootstrap-sample"]


def bootstrap_sample(n, rng):
    return [rng.randint(0, n) for _ in range(n)]
