"""The best split: which question should a decision tree ask?

A row is a tuple of numbers, one for each feature, and `labels[i]` is the class of `rows[i]`. The
question `row[feature] < threshold` sends each row to one of two sides. Its score is the weighted
Gini of the labels on those two sides, as in gini.py, and a lower score is better.

Rules:
- There is always at least one row, and there may be any number of features.
- Values may be of any size, and two of them may lie very close together.
- The labels in one call are all strings, all integers or all booleans, in any number of classes.
- Do not change the lists that you are given, and do not round.
- You may use the standard library and NumPy, but not scikit-learn or SciPy.
- You may import your own work, as in `from gini import weighted_gini`. A mistake there is then a
  mistake here too, so check that file first.

Check your work with `grader check split_search`, and see it drawn with `grader show split_search`.
"""


def best_split(rows, labels):
    """Return (feature, threshold, score) for the question with the lowest score, over all features.

    `feature` is an index into a row, counted from 0. Both sides must hold at least one row: return
    None when no question can do that. Otherwise return a best split, even if it does not lower the
    impurity at all.

    If several questions are equally good, any of them is right. So is any threshold that divides
    the rows in the same way, be it a value in the data or a midpoint between two.

    Below, feature 0 offers one question, `< 2`, which scores 0.5. For feature 1, `< 4` and `< 8`
    score 1/3, and `< 6` puts both "no" on one side and both "yes" on the other. A threshold of 5
    would be just as right:

    >>> best_split([(1, 3), (2, 4), (1, 6), (2, 8)], ["no", "no", "yes", "yes"])
    (1, 6, 0.0)
    """
    raise NotImplementedError
