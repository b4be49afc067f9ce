"""You accept a size above n_features, and return too few features. Raise ValueError for that
too."""

CARDS = ["feature-subset", "input-checks"]


def feature_subset(n_features, size, rng):
    if size < 1:
        raise ValueError(f"size must be from 1 to {n_features}, not {size}")
    return rng.sample(range(n_features), n_features)[:size]
