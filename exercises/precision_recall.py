"""Precision and recall: what kind of mistakes does a classifier make?

`actual[i]` is an example's true label, and `predicted[i]` is what the classifier said. One label,
`positive`, is the class that we are looking for. Every other label is negative. So each example
falls into one cell of the confusion matrix:

                          predicted positive      predicted negative
    actually positive     true positive (tp)      false negative (fn)
    actually negative     false positive (fp)     true negative (tn)

Rules for both functions:
- Raise ValueError when the two lists differ in length. They may both be empty.
- The labels in one call are all strings, all integers or all booleans, in any number of classes.
  Any label can be `positive`, even one that is in neither list. In Python True == 1, so the
  default suits booleans too.
- Do not change the lists that you are given, and do not round your answer.
- You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check precision_recall`, and see it drawn with
`grader show precision_recall`.
"""


def confusion_counts(actual, predicted, positive=1):
    """Return the four counts as integers, in the order (tp, fp, fn, tn).

    Below, one spam is caught, no good mail is called spam, and two spams are missed. Calling work
    mail "news" is still a true negative, since neither label is the positive one:

    >>> actual = ["spam", "spam", "spam", "work", "work", "news"]
    >>> predicted = ["spam", "work", "news", "work", "news", "news"]
    >>> confusion_counts(actual, predicted, positive="spam")
    (1, 0, 2, 3)
    """
    raise NotImplementedError


def precision_recall(actual, predicted, positive=1):
    """Return (precision, recall).

    Precision is the share of the predicted positives that really are positive: tp / (tp + fp).
    Recall is the share of the real positives that were found: tp / (tp + fn).
    A ratio whose denominator is zero is 0.0.

    Below, one of the two positive predictions is right, and one of the four positives is found:

    >>> precision_recall([1, 1, 1, 1, 0], [1, 0, 0, 0, 1])
    (0.5, 0.25)
    """
    raise NotImplementedError
