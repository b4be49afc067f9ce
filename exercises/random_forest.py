"""A random forest: what turns one tree into many different ones, and many answers into one.

Each tree learns from its own random sample of the rows, and may look at only a random subset of
the features for each question. Then the trees vote. You need no tree of your own for this exercise.

`rng` is a random.Random. Take all your randomness from it, with whichever of its methods you like,
and do not seed it: the same seed must give the same answer, and a second call with the same `rng`
must make a fresh draw. For NumPy, make a generator with np.random.default_rng(rng.getrandbits(64)).

The labels in one call are all strings, all integers or all booleans, in any number of classes.
Do not change the lists that you are given, and do not round your answers.
You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check random_forest`, and see it with `grader show random_forest`.
"""


def bootstrap_sample(n, rng):
    """The rows that one tree learns from: a list of n row numbers, in any order. n is at least 1.

    Each is drawn afresh from 0 to n - 1, all equally likely. So some rows come up several times,
    and about a third never do. For n = 5, one possible answer is [3, 0, 3, 4, 0].

    >>> import random
    >>> len(bootstrap_sample(5, random.Random(1)))
    5
    """
    raise NotImplementedError


def feature_subset(n_features, size, rng):
    """The features that one question may use: a list of `size` DIFFERENT numbers from 0 to
    n_features - 1, in any order. Every such subset is equally likely.

    Raise ValueError unless 1 <= size <= n_features.

    >>> import random
    >>> sorted(feature_subset(3, 3, random.Random(1)))
    [0, 1, 2]
    """
    raise NotImplementedError


def forest_vote(predictions):
    """The forest's answer for each row, as a list.

    predictions[t][i] is the label that tree t gives row i, and there is at least one tree. A row
    gets the label with the most votes. In a tie, the smallest of the tied labels wins, which for
    strings is the first in alphabetical order.

    Three trees vote on two rows:

    >>> forest_vote([["cat", "fox"], ["dog", "dog"], ["dog", "cat"]])
    ['dog', 'cat']
    """
    raise NotImplementedError


def out_of_bag_error(samples, predictions, labels):
    """The share of rows that the forest gets wrong, asking only trees that never saw the row.

    samples[t] is the bootstrap sample of tree t, predictions[t][i] is the label that tree t gives
    row i, and labels[i] is the true one. For each row, hold a vote among the trees whose sample
    does NOT hold it, with ties settled as in `forest_vote`.

    A row that is in every sample has no voters, and is left out of the share altogether. If that
    leaves no rows, return None.

    Only tree 1 votes on row 0, and is right. Only tree 0 votes on row 2, and is wrong. Row 1 is in
    both samples. So one row of two is wrong:

    >>> samples = [[0, 1, 1], [2, 1, 2]]
    >>> out_of_bag_error(samples, [["a", "b", "a"], ["a", "b", "b"]], ["a", "b", "b"])
    0.5
    """
    raise NotImplementedError
