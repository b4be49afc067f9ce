"""Two centroids in the same place both get its points, as happens in a dictionary whose keys are
the centroids. Keep the clusters by index: the later centroid gets no points, and stays."""

CARDS = ["kmeans-assign", "kmeans-empty-cluster"]


def _clusters(points, centroids):
    clusters = {centroid: [] for centroid in centroids}
    for point, index in zip(points, assign(points, centroids), strict=True):
        clusters[centroids[index]].append(point)
    return [clusters[centroid] for centroid in centroids]
