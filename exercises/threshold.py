"""Choosing a threshold: where to draw the line between "yes" and "no", and what it costs.

A model gives each example a score. At a given threshold it predicts 1 (positive) for each score
that is AT LEAST the threshold, and 0 (negative) for the rest. `actual` holds the true classes.

Every class here is 0 or 1, and scores may be any numbers. Lists may be empty, and a ratio whose
denominator is zero is 0.0. Every function raises ValueError if its two lists differ in length.
Do not change the lists that you are given, and do not round your answers.
You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check threshold`, and see it with `grader show threshold`.
"""


def accuracy(actual, predicted):
    """The share of the predictions that are right.

    >>> accuracy([1, 0, 0, 0], [0, 0, 0, 0])
    0.75
    """
    raise NotImplementedError


def f1_score(actual, predicted):
    """2 * precision * recall / (precision + recall), which is high only when both are.

    Precision is the share of the predicted positives that are truly positive. Recall is the share
    of the truly positive examples that are predicted positive.

    Here precision is 1 and recall is 1/4:

    >>> f1_score([1, 1, 1, 1, 0], [1, 0, 0, 0, 0])
    0.4
    """
    raise NotImplementedError


def precision_recall_curve(actual, scores):
    """A list of (threshold, precision, recall), using each different score once as the threshold,
    from the lowest to the highest.

    >>> precision_recall_curve([1, 0, 1, 0], [0.9, 0.4, 0.4, 0.4])
    [(0.4, 0.5, 1.0), (0.9, 1.0, 0.5)]
    """
    raise NotImplementedError


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    """(threshold, cost) for the threshold whose errors cost least in total.

    Each false positive (a 0 predicted as 1) costs `fp_cost`, and each false negative (a 1 predicted
    as 0) costs `fn_cost`. Neither cost is negative.

    It may be cheapest to predict no positives at all, so try a threshold above every score as well,
    such as float("inf"). If several thresholds are cheapest, any of them is right. Scores and costs
    may be of any size, and two scores may lie very close together.

    When a miss costs 10, two false alarms are the better bargain. When it costs 1, they are not:

    >>> cheapest_threshold([1, 0, 0, 1], [0.2, 0.5, 0.6, 0.9], 1, 10)
    (0.2, 2)
    >>> cheapest_threshold([1, 0, 0, 1], [0.2, 0.5, 0.6, 0.9], 1, 1)
    (0.9, 1)
    """
    raise NotImplementedError
