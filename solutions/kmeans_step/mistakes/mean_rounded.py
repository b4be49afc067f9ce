"""You round the new centroids. The error would grow round after round, so return them in full, and
round only when you print."""

CARDS = ["kmeans-update"]


def _moved(centroid, members):
    return tuple(round(value, 2) for value in _mean(members)) if members else centroid
