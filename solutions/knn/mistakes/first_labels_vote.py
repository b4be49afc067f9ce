"""The first k labels in the data do your voting, wherever the query lies. Which indices do you use
to look up the neighbours' labels?"""

CARDS = ["knn-vote"]


def knn_predict(points, labels, query, k):
    _check(k, points)
    return _winner(labels[:k])
