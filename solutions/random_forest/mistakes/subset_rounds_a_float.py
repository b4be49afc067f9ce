"""Rounding a random float gives the first and the last feature half the chance of the others.
Let rng choose whole numbers for you."""

CARDS = ["feature-subset"]


def feature_subset(n_features, size, rng):
    if not 1 <= size <= n_features:
        raise ValueError("size must be from 1 to n_features")
    chosen = set()
    while len(chosen) < size:
        chosen.add(round(rng.random() * (n_features - 1)))
    return list(chosen)
