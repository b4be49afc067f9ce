"""In a tied vote you choose the label that comes first in the data. It should be the one that comes
first among the neighbours, from nearest to farthest."""

CARDS = ["knn-ties", "knn-vote"]


def knn_predict(points, labels, query, k):
    return _winner([labels[index] for index in sorted(nearest_neighbours(points, query, k))])
