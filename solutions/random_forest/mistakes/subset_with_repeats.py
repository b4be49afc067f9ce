"""Your subset can hold a feature twice. Unlike rows, features are drawn without replacement."""

CARDS = ["feature-subset"]


def feature_subset(n_features, size, rng):
    if not 1 <= size <= n_features:
        raise ValueError(f"size must be from 1 to {n_features}, not {size}")
    return rng.choices(range(n_features), k=size)
