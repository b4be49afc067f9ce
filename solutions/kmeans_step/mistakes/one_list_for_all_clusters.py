"""Every centroid moves to the mean of all the points. [[]] * k repeats one list k times, so what
you add to one cluster is added to all."""

CARDS = ["shared-state"]


def _clusters(points, centroids):
    return [points] * len(centroids)
