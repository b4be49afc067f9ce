"""Gradient boosting: many tiny trees, each fitted to what the earlier ones still get wrong.

Here the trees predict numbers, and each is a stump: a tuple (feature, threshold, left, right) that
gives the number `left` if row[feature] < threshold, and otherwise the number `right`.

`rows` is a list of at least one tuple of numbers, and targets[i] is the number to predict for
rows[i]. Do not change the lists that you are given, and do not round your answers.
You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check gradient_boosting`; see it with `grader show gradient_boosting`.
"""


def boosted_predict(start, stumps, learning_rate, row):
    """The model's prediction: `start`, plus `learning_rate` times what each stump gives for `row`.

    A value equal to a threshold goes right. With no stumps, the prediction is `start`.

    This is 10 + 0.5 * 4 + 0.5 * -2:

    >>> boosted_predict(10, [(0, 3, -4, 4), (1, 5, -2, 6)], 0.5, (3, 1))
    11.0
    """
    raise NotImplementedError


def residuals(rows, targets, start, stumps, learning_rate):
    """What the model still gets wrong: for each row, its target minus the model's prediction.

    The predictions here are 8 and 12:

    >>> residuals([(1,), (5,)], [7, 15], 10, [(0, 3, -4, 4)], 0.5)
    [-1.0, 3.0]
    """
    raise NotImplementedError


def fit_stump(rows, targets):
    """The stump with the least squared error: the sum over the rows of (target - its answer) ** 2.

    Try every feature. `left` and `right` are the means of the targets on each side, and both sides
    must hold at least one row. Return None if no question does that.

    Return a best stump even when it does not lower the error. If several are best, any of them is
    right, and so is any threshold that divides the rows in the same way. Values may be of any size,
    and two of them may lie very close together.

    >>> feature, threshold, left, right = fit_stump([(1,), (2,), (6,), (7,)], [1, 3, 10, 12])
    >>> feature, 2 < threshold <= 6, left, right
    (0, True, 2.0, 11.0)
    """
    raise NotImplementedError


def boost(rows, targets, rounds, learning_rate):
    """Train a model, and return (start, stumps).

    `start` is the mean of the targets. In each of the `rounds` (0 or more), fit a stump to the
    residuals of the model so far, and add it to the end of the list. Keep the stump just as
    `fit_stump` gave it: the learning rate is applied when predicting.

    Do every round, even once the residuals are all zero. But if `fit_stump` returns None, stop.

    The residuals begin as -4 and 4, and each round removes half of what is left:

    >>> start, stumps = boost([(1,), (5,)], [6, 14], 2, 0.5)
    >>> start, [stump[2:] for stump in stumps]
    (10.0, [(-4.0, 4.0), (-2.0, 2.0)])
    """
    raise NotImplementedError
