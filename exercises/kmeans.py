"""All of k-means: rounds until nothing changes, several starts, and the elbow curve.

One round is done for you by the argument `step`. Call it as step(points, centroids), with lists of
tuples, and it returns the next centroids as a new list of tuples. For real k-means, pass in your
own kmeans_step. The tests pass in steps of their own, some of them toys like `halve` below, so a
mistake in kmeans_step.py costs you nothing here. Always use the `step` that you are given.

Points and centroids are tuples of numbers, in any number of dimensions, and there is at least one
of each. Do not change the lists that you are given, and do not round your answers.
You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check kmeans`, and see it with `grader show kmeans`.
"""


def kmeans_rounds(points, centroids, step, max_rounds=100):
    """The history of one run: a list of the starting centroids, then the centroids after each
    round. So its last item is the result.

    Stop when a round leaves every centroid exactly as it was, and do not add that repeat to the
    history. Stop too once `max_rounds` rounds (0 or more) have been done.

    >>> def halve(points, centroids):
    ...     return [(x // 2,) for (x,) in centroids]
    >>> kmeans_rounds([(0,)], [(5,), (1,)], halve)
    [[(5,), (1,)], [(2,), (0,)], [(1,), (0,)], [(0,), (0,)]]
    >>> kmeans_rounds([(0,)], [(5,), (1,)], halve, 1)
    [[(5,), (1,)], [(2,), (0,)]]
    """
    raise NotImplementedError


def total_squared_distance(points, centroids):
    """The sum, over the points, of the SQUARED Euclidean distance to the nearest centroid.
    The lower it is, the tighter the clusters.

    This is 1 + (9 + 16) + 0:

    >>> total_squared_distance([(0, 1), (3, 4), (20, 20)], [(0, 0), (20, 20)])
    26
    """
    raise NotImplementedError


def best_of_starts(points, starts, step):
    """Run k-means from each start, for up to 100 rounds, and keep the best result.

    `starts` holds at least one list of starting centroids. Return (centroids, total) for the run
    that ENDS with the lowest total squared distance. If several do, any of them is right.

    With a step that moves nothing, the totals here are 100 and 50:

    >>> def stay(points, centroids):
    ...     return list(centroids)
    >>> best_of_starts([(0,), (10,)], [[(0,)], [(5,)]], stay)
    ([(5,)], 50)
    """
    raise NotImplementedError


def elbow_curve(points, starts, step):
    """The figures for an elbow plot: a list of (k, total), in increasing order of k.

    `starts` holds at least one list of starting centroids, in any order, and the k of a start is
    its number of centroids. Give one pair for each k that has a start. Its total is the one that
    `best_of_starts` finds among the starts with that k.

    >>> def stay(points, centroids):
    ...     return list(centroids)
    >>> elbow_curve([(0,), (10,)], [[(0,), (9,)], [(0,)], [(5,)]], stay)
    [(1, 50), (2, 1)]
    """
    raise NotImplementedError
