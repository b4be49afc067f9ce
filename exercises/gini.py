"""Gini impurity: how mixed is a group of labels?

Pick one item from a group, and guess its label by picking again from the same group. The Gini
impurity is the chance that the guess is wrong. A decision tree looks for questions that lower it.

Rules for both functions:
- The labels in one call are all strings, all integers or all booleans, in any number of classes.
- Do not change the lists that you are given, and do not round your answer.
- You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check gini`, and see it drawn with `grader show gini`.
"""


def gini(labels):
    """Return the Gini impurity of a list of labels: 1 minus the sum of the squared class shares.

    A class's share is its count divided by the number of labels. An empty list has impurity 0.0.

    In ["cat", "cat", "cat", "dog"] the shares are 3/4 and 1/4, which gives 1 - (9/16 + 1/16):

    >>> gini(["cat", "cat", "cat", "dog"])
    0.375
    """
    raise NotImplementedError


def weighted_gini(groups):
    """Return the Gini split of a list of groups, each of them a list of labels.

    That is the average of the groups' impurities, where each group counts in proportion to its
    size. There may be any number of groups. An empty group weighs nothing, and with no labels at
    all the answer is 0.0.

    Below, 2 of the 8 labels are in a group with impurity 0.5 and the other 6 are in a pure group,
    which gives 2/8 * 0.5 + 6/8 * 0:

    >>> weighted_gini([["cat", "dog"], ["dog", "dog", "dog", "dog", "dog", "dog"]])
    0.125
    """
    raise NotImplementedError
