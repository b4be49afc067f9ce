"""You divide a cluster's total by the number of all the points. A centroid's mean is over its own
points alone."""

CARDS = ["kmeans-update", "centroid"]


def kmeans_step(points, centroids):
    return [
        tuple(sum(axis) / len(points) for axis in zip(*members, strict=True)) or centroids[index]
        for index, members in enumerate(_clusters(points, centroids))
    ]
