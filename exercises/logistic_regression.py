"""Logistic regression: a straight line's score, squashed into a probability.

A model is a list of `weights`, one for each feature, and a number `bias`. The score of a row is

    z = weights[0] * row[0] + weights[1] * row[1] + ... + bias

`rows` is a list of at least one tuple of numbers, and labels[i], which is 0 or 1, is the class of
rows[i]. Do not change the lists that you are given, and do not round your answers.
You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check logistic_regression`.
See it with `grader show logistic_regression`.
"""


def sigmoid(z):
    """1 / (1 + e ** -z), for one number z of any size.

    Take care: math.exp(1000) raises OverflowError, but sigmoid(-1000) and sigmoid(1000) must work.

    >>> sigmoid(0), round(sigmoid(2), 3), sigmoid(-1000)
    (0.5, 0.881, 0.0)
    """
    raise NotImplementedError


def probability(weights, bias, row):
    """The model's probability that `row` is of class 1: the sigmoid of its score.

    The score here is 2 * 3 - 1 * 5 + 1 = 2:

    >>> round(probability([2, -1], 1, (3, 5)), 3)
    0.881
    """
    raise NotImplementedError


def predict(weights, bias, row, threshold=0.5):
    """1 if the probability is at least `threshold`, and otherwise 0. The threshold lies strictly
    between 0 and 1.

    >>> predict([2, -1], 1, (3, 5)), predict([2, -1], 1, (3, 5), 0.9)
    (1, 0)
    """
    raise NotImplementedError


def log_loss(labels, probabilities):
    """The mean, over at least one row, of -ln(the probability given to the row's TRUE class).

    probabilities[i] is the probability of class 1, so class 0 is given 1 minus that. ln is the
    natural logarithm. Since ln(0) does not exist, use 1e-15 wherever the true class gets less.

    This is the mean of -ln(0.9) and -ln(0.8):

    >>> round(log_loss([1, 0], [0.9, 0.2]), 3)
    0.164
    """
    raise NotImplementedError


def gradient_step(rows, labels, weights, bias, learning_rate):
    """One step downhill on the log loss. Return (new_weights, new_bias).

    The error of a row is its probability minus its label. Work out every error with the OLD model.
    The gradient of weight j is the mean over the rows of error * row[j], and the gradient of the
    bias is the mean error. Subtract `learning_rate` times its gradient from each.

    Both probabilities here are 0.5, so the errors are -0.5 and 0.5. The weight's gradient is
    (-0.5 * 3 + 0.5 * 1) / 2 = -0.5, and the bias's is 0:

    >>> gradient_step([(3,), (1,)], [1, 0], [0], 0, 0.1)
    ([0.05], 0.0)
    """
    raise NotImplementedError


def train(rows, labels, learning_rate, steps):
    """Start with every weight and the bias at 0, and take exactly `steps` gradient steps (0 or
    more). Return (weights, bias).

    >>> weights, bias = train([(1,), (2,), (4,), (5,)], [0, 0, 1, 1], 0.5, 200)
    >>> predict(weights, bias, (2,)), predict(weights, bias, (4,))
    (0, 1)
    """
    raise NotImplementedError
