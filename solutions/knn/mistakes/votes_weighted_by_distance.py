"""Your nearer neighbours get a larger vote. That is a real variant of kNN, but here each of the k
has exactly one."""

CARDS = ["knn-vote"]


def knn_predict(points, labels, query, k):
    votes = {}
    for index in nearest_neighbours(points, query, k):
        weight = 1 / (_distance(points[index], query) + 1e-9)
        votes[labels[index]] = votes.get(labels[index], 0) + weight
    return max(votes, key=votes.get)
