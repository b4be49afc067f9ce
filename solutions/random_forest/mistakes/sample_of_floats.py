"""Your sample holds floats. A row number is an integer, so draw with a method that gives whole
numbers."""

CARDS = ["bootstrap-sample"]


def bootstrap_sample(n, rng):
    return [rng.random() * n for _ in range(n)]
