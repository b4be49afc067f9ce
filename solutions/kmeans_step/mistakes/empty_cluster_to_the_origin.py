"""A centroid with no points jumps to the origin. Nothing has pulled it there: where should it be
after the round?"""

CARDS = ["kmeans-empty-cluster"]


def _moved(centroid, members):
    return _mean(members) if members else (0.0,) * len(centroid)
