"""A point that is listed twice counts only once in your mean. A set, or a dictionary with points as
keys, loses the repeats."""

CARDS = ["kmeans-update"]


def _moved(centroid, members):
    return _mean(list(set(members))) if members else centroid
