"""You return every feature. Take only `size` of them."""

CARDS = ["feature-subset"]


def feature_subset(n_features, size, rng):
    if not 1 <= size <= n_features:
        raise ValueError(f"size must be from 1 to {n_features}, not {size}")
    return rng.sample(range(n_features), n_features)
