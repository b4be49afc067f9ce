"""You move a centroid to the median of its points. k-means uses the mean, which an outlying point
does pull on."""

from statistics import median

CARDS = ["centroid"]


def _mean(members):
    return tuple(map(median, zip(*members, strict=True)))
