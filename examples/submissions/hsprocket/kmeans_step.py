import math


def assign(points, centroids):
    table = [[math.dist(c, p) for c in centroids] for p in points]
    return [row.index(min(row)) for row in table]


def average(cluster):
    dimensions = range(len(cluster[0]))
    return tuple(sum(p[d] for p in cluster) / len(cluster) for d in dimensions)


def kmeans_step(points, centroids):
    result = list(centroids)
    labels = assign(points, centroids)
    for label in labels:
        result[label] = average([p for n, p in enumerate(points) if labels[n] == label])
    return result
