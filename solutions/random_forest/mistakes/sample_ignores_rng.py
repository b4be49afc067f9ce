"""You draw from the random module itself, so a seed cannot repeat your forest. Call the methods of
the rng that you are given."""

import random

CARDS = ["bootstrap-sample", "shared-state"]


def bootstrap_sample(n, rng):
    return random.choices(range(n), k=n)
