"""You refuse a size that equals n_features. Using every feature is allowed."""

CARDS = ["feature-subset", "input-checks"]


def feature_subset(n_features, size, rng):
    if not 1 <= size < n_features:
        raise ValueError(f"size must be from 1 to {n_features}, not {size}")
    return rng.sample(range(n_features), size)
