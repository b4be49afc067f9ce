"""You draw `size` times and drop the repeats, so the subset can be too small. Draw without
replacement."""

CARDS = ["feature-subset"]


def feature_subset(n_features, size, rng):
    if not 1 <= size <= n_features:
        raise ValueError(f"size must be from 1 to {n_features}, not {size}")
    return list(set(rng.choices(range(n_features), k=size)))
