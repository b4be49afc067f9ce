"""k-nearest neighbours: classify a point by a vote of the examples closest to it.

A point is a tuple of numbers, with any number of dimensions. Distance is Euclidean, the length of
a straight line: square the difference in each coordinate, add the squares, and take the root.

Rules for both functions:
- Raise ValueError unless 1 <= k <= len(points).
- The labels in one call are all strings, all integers or all booleans, in any number of classes.
- Do not change the lists that you are given, and do not round distances.
- You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check knn`, and see it drawn with `grader show knn`.
"""


def nearest_neighbours(points, query, k):
    """Return a list of the indices of the k points closest to `query`, nearest first.

    At equal distance the lower index comes first. Every point counts, even one that repeats
    another or lies on the query itself. If you use NumPy, beware: its default `argsort` is not
    stable, so it may put equal distances in any order.

    Below, the distances are 5, 1, 2 and 1. Points 1 and 3 are equally near, so 1 comes first:

    >>> nearest_neighbours([(3, 4), (0, 1), (2, 0), (-1, 0)], (0, 0), 3)
    [1, 3, 2]
    """
    raise NotImplementedError


def knn_predict(points, labels, query, k):
    """Return the most common label among the k nearest neighbours of `query`.

    `labels[i]` is the label of `points[i]`, and each neighbour has one vote. If several labels tie
    for the most votes, the winner is the one of them with the nearest member: the one that comes
    first in the list from `nearest_neighbours`.

    Below, the neighbours from nearest to farthest are red, blue, blue, red. With k = 3 blue wins by
    two votes to one. With k = 4 the vote is tied, and red has the nearest member:

    >>> knn_predict([(2,), (1,), (4,), (3,)], ["blue", "red", "red", "blue"], (0,), 3)
    'blue'
    >>> knn_predict([(2,), (1,), (4,), (3,)], ["blue", "red", "red", "blue"], (0,), 4)
    'red'
    """
    raise NotImplementedError
