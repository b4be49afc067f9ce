"""You check the size with assert, which raises AssertionError. The stub asks for ValueError."""

CARDS = ["feature-subset", "input-checks"]


def feature_subset(n_features, size, rng):
    assert 1 <= size <= n_features
    return rng.sample(range(n_features), size)
