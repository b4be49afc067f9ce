import numpy as np


def assign(points, centroids):
    return [int(((np.array(centroids) - p) ** 2).sum(axis=1).argmin()) for p in points]


def kmeans_step(points, centroids):
    owners = np.array(assign(points, centroids))
    return [
        np.array(points)[owners == i].mean(axis=0) if (owners == i).any() else centroid
        for i, centroid in enumerate(centroids)
    ]
