"""Your new centroids always have two coordinates. They need as many as the points have."""

CARDS = ["centroid", "kmeans-update"]


def _axes(members):
    return range(2)
