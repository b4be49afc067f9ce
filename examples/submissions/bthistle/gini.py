import numpy as np


def gini(labels):
    if len(labels) == 0:
        return 0.0
    _, counts = np.unique(labels, return_counts=True)
    return 1 - np.sum((counts / counts.sum()) ** 2)


def weighted_gini(groups):
    sizes = [len(g) for g in groups]
    if sum(sizes) == 0:
        return 0.0
    return np.average([gini(g) for g in groups], weights=sizes)
