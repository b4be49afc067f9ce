"""You count the old centroid as one of its own points, so it moves only part of the way. The mean
is of the assigned points alone."""

CARDS = ["kmeans-update"]


def _moved(centroid, members):
    return _mean([centroid, *members])
