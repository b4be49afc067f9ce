import numpy as np


def bits(counts):
    shares = counts[counts > 0] / max(counts.sum(), 1)
    return -(shares * np.log2(shares)).sum()


def entropy(labels):
    return bits(np.unique(labels, return_counts=True)[1])


def information_gain(groups):
    filled = [group for group in groups if group]
    if not filled:
        return 0.0
    after = np.average([entropy(group) for group in filled], weights=[*map(len, filled)])
    return entropy(np.concatenate(filled)) - after


def gain_ratio(groups):
    sizes = np.array([*map(len, groups)])
    return information_gain(groups) / bits(sizes) if np.count_nonzero(sizes) > 1 else 0.0
