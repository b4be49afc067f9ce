"""Your range leaves out the first or the last row, and is empty when n is 1. Draw from all of 0 to
n - 1: randrange excludes its end, and randint includes it."""

CARDS = ["bootstrap-sample"]


def bootstrap_sample(n, rng):
    return [rng.randrange(n - 1) for _ in range(n)]
