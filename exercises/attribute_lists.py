"""Attribute lists: how SLIQ and SPRINT grow trees on tables too large to sort again and again.

They sort each attribute once, at the start. After that, one walk along a sorted list finds its
best threshold, and splitting a node keeps every list in order.

An attribute list holds one entry for each row: a tuple (value, label, row_number). It is sorted by
value. Deep in a tree it holds only some of the rows, so its row numbers may have gaps.

The labels in one call are all strings, all integers or all booleans, in any number of classes.
Do not change the lists that you are given, and do not round your answers.
You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check attribute_lists`; see it with `grader show attribute_lists`.
"""


def make_lists(rows, labels):
    """One attribute list for each attribute, in order. Only this function needs to sort.

    `rows` is a list of at least one tuple of numbers, and labels[i] is the class of rows[i], whose
    row number is i. Among equal values, the lower row number comes first, whatever the labels.

    >>> make_lists([(7, 1), (4, 1)], ["yes", "no"])
    [[(4, 'no', 1), (7, 'yes', 0)], [(1, 'yes', 0), (1, 'no', 1)]]
    """
    raise NotImplementedError


def running_counts(entries):
    """Walk once along an attribute list, counting the labels that you have passed.

    Return a list with a pair (value, counts) for each different value but the smallest, in
    increasing order. `counts` is a dict that says how many entries of each label have a value
    BELOW that one. A label with a count of 0 may be left out. An empty list gives an empty list.

    >>> running_counts([(4, "no", 2), (6, "no", 0), (6, "yes", 3), (9, "yes", 1)])
    [(6, {'no': 1}), (9, {'no': 2, 'yes': 1})]
    """
    raise NotImplementedError


def best_threshold(entries):
    """(threshold, score) for the question `value < threshold` with the lowest weighted Gini.

    The score is that Gini: the impurity of each side, weighted by its share of the entries. Work it
    out from the running counts, without going through the entries again for each threshold.

    Both sides must hold at least one entry. Return None if no threshold does that. Return a best
    threshold even when it does not lower the impurity. If several are best, any of them is right,
    and so is any number that divides the entries in the same way. Two values may lie very close.

    Below 6 is one pure entry, and the other three have Gini 4/9, so the score is 3/4 * 4/9:

    >>> threshold, score = best_threshold([(4, "a", 2), (6, "a", 0), (6, "b", 3), (6, "b", 1)])
    >>> 4 < threshold <= 6, round(score, 3)
    (True, 0.333)
    """
    raise NotImplementedError


def split_lists(lists, attribute, threshold):
    """Split a node on the question `value < threshold`, asked of the list lists[attribute].

    Return (left_lists, right_lists), each with one attribute list for each of `lists`. A row that
    answers yes goes left in EVERY list, and any other row goes right. A side may get no rows, and
    then each of its lists is empty.

    Do not sort. Entries stay in the order that they came in, even where equal values are not in
    the order of their row numbers.

    >>> lists = [[(4, "no", 1), (7, "yes", 0)], [(1, "yes", 0), (2, "no", 1)]]
    >>> split_lists(lists, 0, 7)
    ([[(4, 'no', 1)], [(2, 'no', 1)]], [[(7, 'yes', 0)], [(1, 'yes', 0)]])
    """
    raise NotImplementedError
