"""A centroid with no points becomes nan, which is what NumPy gives for the mean of nothing. Check
for that case before you take the mean."""

CARDS = ["kmeans-empty-cluster"]


def _moved(centroid, members):
    return _mean(members) if members else (float("nan"),) * len(centroid)
