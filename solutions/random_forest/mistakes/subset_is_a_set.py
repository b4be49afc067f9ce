"""You return a set. The stub asks for a list."""

CARDS = ["feature-subset"]


def feature_subset(n_features, size, rng):
    if not 1 <= size <= n_features:
        raise ValueError(f"size must be from 1 to {n_features}, not {size}")
    return set(rng.sample(range(n_features), size))
