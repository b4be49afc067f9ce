"""The first and last rows come up half as often as the others, as happens when you round a random
float. Draw a whole number directly."""

CARDS = ["bootstrap-sample"]


def bootstrap_sample(n, rng):
    return [round(rng.uniform(0, n - 1)) for _ in range(n)]
