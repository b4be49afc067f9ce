"""Your means lose their fractions when the centroids were whole numbers. A NumPy array made from
integers holds only integers, whatever you put into it later."""

CARDS = ["kmeans-update", "centroid"]


def _moved(centroid, members):
    mean = _mean(members) if members else centroid
    return tuple(map(int, mean)) if all(type(value) is int for value in centroid) else mean
