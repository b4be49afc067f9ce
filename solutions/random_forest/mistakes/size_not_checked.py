"""You return a list for an impossible size. Raise ValueError unless the size is from 1 to
n_features."""

CARDS = ["feature-subset", "input-checks"]


def feature_subset(n_features, size, rng):
    return rng.sample(range(n_features), n_features)[:size]
