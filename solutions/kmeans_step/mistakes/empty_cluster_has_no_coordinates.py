"""A centroid with no points becomes an empty tuple, since zip of nothing is nothing. Such a
centroid needs a case of its own."""

CARDS = ["kmeans-empty-cluster"]


def _moved(centroid, members):
    return _mean(members) if members else ()
