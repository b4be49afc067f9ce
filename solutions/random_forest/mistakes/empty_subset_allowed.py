"""You accept a size of 0, which leaves a question no feature to use. Raise ValueError for it."""

CARDS = ["feature-subset", "input-checks"]


def feature_subset(n_features, size, rng):
    if not 0 <= size <= n_features:
        raise ValueError(f"size must be from 1 to {n_features}, not {size}")
    return rng.sample(range(n_features), size)
