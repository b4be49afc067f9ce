"""Your subset can hold n_features, which is not a feature. They are numbered from 0 to n_features -
1."""

CARDS = ["feature-subset"]


def feature_subset(n_features, size, rng):
    if not 1 <= size <= n_features:
        raise ValueError(f"size must be from 1 to {n_features}, not {size}")
    return rng.sample(range(1, n_features + 1), size)
