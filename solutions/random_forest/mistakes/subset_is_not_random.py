"""You always take the first features, so the others would never be used. Every subset must be
equally likely."""

CARDS = ["feature-subset"]


def feature_subset(n_features, size, rng):
    if not 1 <= size <= n_features:
        raise ValueError(f"size must be from 1 to {n_features}, not {size}")
    return list(range(size))
