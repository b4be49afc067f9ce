"""Your new centroids come in the order in which their first points appear, as a dictionary would
keep them. They should keep the order of `centroids`."""

CARDS = ["kmeans-update"]


def kmeans_step(points, centroids):
    clusters = _clusters(points, centroids)
    return [_mean(clusters[index]) for index in dict.fromkeys(assign(points, centroids))]
