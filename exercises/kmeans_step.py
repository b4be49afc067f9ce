"""One round of k-means: give each point to a centroid, then move the centroids.

k-means finds groups in points that have no labels. A centroid marks the centre of a group. Points
and centroids are tuples of numbers, with any number of dimensions. Distance is Euclidean: square
the difference in each coordinate, add the squares, and take the root.

Rules for both functions:
- There is always at least one point and one centroid.
- Do not change the lists that you are given, and do not round.
- You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check kmeans_step`, and see it drawn with `grader show kmeans_step`.
"""


def assign(points, centroids):
    """Return a list that holds, for each point, the index of its nearest centroid.

    At equal distance the lower index wins.

    Below, (3, 0) is 3 away from both centroids, so it goes to centroid 0:

    >>> assign([(1, 0), (7, 1), (3, 0)], [(0, 0), (6, 0)])
    [0, 1, 0]
    """
    raise NotImplementedError


def kmeans_step(points, centroids):
    """Do one round, and return a list of the new centroids, in the order of `centroids`.

    First assign every point. Then move each centroid to the mean of its points, coordinate by
    coordinate. A point that is listed twice counts twice. A centroid with no points stays where
    it is.

    Below, the first centroid gets (1, 0) and (3, 0), the second gets (7, 1), and the third nothing:

    >>> kmeans_step([(1, 0), (7, 1), (3, 0)], [(0, 0), (6, 0), (9, 9)])
    [(2.0, 0.0), (7.0, 1.0), (9, 9)]
    """
    raise NotImplementedError
