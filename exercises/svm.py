"""Support vector machines: the line with the widest margin, and kernels that let it bend.

A line is a list of `weights`, one for each feature, and a number `bias`. The score of a row is

    weights[0] * row[0] + weights[1] * row[1] + ... + bias

Labels here are -1 or 1, so label * score is positive just when a row is on its own side of the
line. `rows` is a list of at least one tuple of numbers, and labels[i] is the class of rows[i].
Do not change the lists that you are given, and do not round your answers.
You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check svm`, and see it with `grader show svm`.
"""


def margin(rows, labels, weights, bias):
    """The smallest signed distance of any row from the line.

    A row's signed distance is label * score / length, where `length` is the square root of the sum
    of the squared weights. So the margin is negative if a row is on the wrong side.

    Raise ValueError if every weight is 0, since then there is no line.

    The length here is 5, and the signed distances are 10 / 5 and 15 / 5:

    >>> margin([(1, 3), (-2, -1)], [1, -1], [3, 4], -5)
    2.0
    """
    raise NotImplementedError


def support_vectors(rows, labels, weights, bias):
    """The numbers of the rows that set the margin, in increasing order.

    These are the rows whose signed distance is within 1e-9 of the margin. (Floats that should be
    equal often differ in their last digit.) Raise ValueError if every weight is 0.

    >>> support_vectors([(0,), (2,), (4,), (9,)], [-1, -1, 1, 1], [1], -3)
    [1, 2]
    """
    raise NotImplementedError


def hinge_loss(rows, labels, weights, bias, penalty):
    """What an SVM makes as small as it can: the mean over the rows of max(0, 1 - label * score),
    plus penalty / 2 times the sum of the squared weights.

    Small weights mean a wide margin, which is why they are penalised. The bias is not.

    The rows here lose 0 and 3, and the penalty adds 0.5 / 2 * 4:

    >>> hinge_loss([(3,), (1,)], [1, -1], [2], 0, 0.5)
    2.5
    """
    raise NotImplementedError


def subgradient_step(rows, labels, weights, bias, penalty, learning_rate):
    """One step downhill on the hinge loss. Return (new_weights, new_bias).

    A row is active if label * score < 1 for the OLD line. At exactly 1 it is not. With n the number
    of ALL the rows, and each sum taken over the active rows only, the gradients are

        for weight j:  penalty * weights[j] - (sum of label * row[j]) / n
        for the bias:  -(sum of label) / n

    Subtract `learning_rate` times its gradient from each.

    Only the second row is active here, so the gradients are 0.5 * 2 + 1/2 and 1/2:

    >>> subgradient_step([(3,), (1,)], [1, -1], [2], 0, 0.5, 0.5)
    ([1.25], -0.25)
    """
    raise NotImplementedError


def rbf_kernel(a, b, gamma):
    """How alike two rows are: e ** (-gamma * the SQUARED Euclidean distance between them).

    >>> round(rbf_kernel((0, 0), (1, 2), 0.2), 3)
    0.368
    """
    raise NotImplementedError


def kernel_decision(vectors, labels, alphas, bias, kernel, row):
    """The score that a kernel SVM gives `row`. Return the score itself, not just its sign.

    vectors[i] is a support vector, with its class in labels[i] and its strength in alphas[i].
    `kernel` is a function of two rows. The score is `bias` plus the sum, over the support vectors,
    of alpha * label * kernel(vector, row).

    This is 1 + 2 * 1 * 9 + 0.5 * -1 * 36:

    >>> def squared_product(a, b):
    ...     return (a[0] * b[0]) ** 2
    >>> kernel_decision([(1,), (2,)], [1, -1], [2, 0.5], 1, squared_product, (3,))
    1.0
    """
    raise NotImplementedError
