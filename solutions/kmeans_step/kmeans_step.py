import math


def _distance(point, centroid):
    return math.dist(point, centroid)


def _mean(members):
    return tuple(sum(point[axis] for point in members) / len(members) for axis in _axes(members))


def _axes(members):
    return range(len(members[0]))  # pragma: no mutate


def _clusters(points, centroids):
    clusters = [[] for _ in centroids]
    for position, index in enumerate(assign(points, centroids)):
        clusters[index].append(points[position])
    return clusters


def _moved(centroid, members):
    return _mean(members) if members else centroid


def assign(points, centroids):
    # min keeps the first of equals, which is the lower index.
    indices = range(len(centroids))
    return [min(indices, key=lambda i: _distance(point, centroids[i])) for point in points]


def kmeans_step(points, centroids):
    return list(map(_moved, centroids, _clusters(points, centroids)))
