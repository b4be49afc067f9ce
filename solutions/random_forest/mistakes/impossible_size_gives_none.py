"""For an impossible size you return None. Raise ValueError, so that the caller cannot miss it."""

CARDS = ["feature-subset", "input-checks"]


def feature_subset(n_features, size, rng):
    if 1 <= size <= n_features:
        return rng.sample(range(n_features), size)
    return None
