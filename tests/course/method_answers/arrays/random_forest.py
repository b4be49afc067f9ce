import numpy as np


def bootstrap_sample(n, rng):
    return np.random.default_rng(rng.getrandbits(64)).integers(n, size=n)


def feature_subset(n_features, size, rng):
    if size not in range(1, n_features + 1):
        raise ValueError(size)
    return np.argsort([rng.random() for _ in range(n_features)])[:size]


def tallies(predictions, may_vote=True):
    classes = np.unique(predictions)
    return classes, np.array([((np.array(predictions) == c) & may_vote).sum(0) for c in classes])


def forest_vote(predictions):
    classes, votes = tallies(predictions)
    return classes[votes.argmax(axis=0)]


def out_of_bag_error(samples, predictions, labels):
    unseen = np.array([np.bincount(sample, minlength=len(labels)) == 0 for sample in samples])
    classes, votes = tallies(predictions, unseen)
    wrong = classes[votes.argmax(axis=0)] != np.array(labels)
    return wrong[unseen.any(axis=0)].mean() if unseen.any() else None
