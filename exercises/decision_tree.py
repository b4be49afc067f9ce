"""A CART decision tree: grow it, predict with it, and see which features it relies on.

A tree is one of two things:

- a leaf, which is just a label, such as "yes";
- a question, which is a tuple (feature, threshold, left, right). A row goes to the tree `left` if
  row[feature] < threshold, and otherwise to the tree `right`.

So (0, 7, "no", (1, 3, "yes", "no")) says "no" if row[0] < 7, and otherwise looks at row[1].

`rows` is a list of at least one tuple of numbers, and labels[i] is the class of rows[i]. The labels
in one call are all strings, all integers or all booleans, in any number of classes.
Do not change the lists that you are given, and do not round your answers.
You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check decision_tree`, and see it with `grader show decision_tree`.
"""


def majority_label(labels):
    """The most common label in a list of at least one. In a tie, the smallest of the tied labels
    wins, which for strings is the first in alphabetical order.

    >>> majority_label(["pear", "fig", "pear", "fig", "apple"])
    'fig'
    """
    raise NotImplementedError


def predict(tree, row):
    """The label of the leaf that `row` reaches. A value equal to the threshold goes right.

    >>> predict((0, 7, "no", (1, 3, "yes", "no")), (7, 2))
    'yes'
    """
    raise NotImplementedError


def grow_tree(rows, labels, max_depth, find_split):
    """A tree in which no row is asked more than `max_depth` questions (0 or more).

    `find_split` is a function that chooses the question. Call it as find_split(rows, labels), with
    lists of just those rows and labels that reach the node. It returns (feature, threshold, score)
    for a question with rows on both sides, or None if it has no question. Ignore the score.

    A node is a leaf, holding the majority label of its rows, when any of these is true:

    - its rows all have the same label;
    - `max_depth` questions have been asked on the way to it;
    - `find_split` returns None.

    Otherwise it asks that question, even if both sides end up with the same label, and each side
    is grown in the same way from its own rows.

    >>> def peel_off_the_largest(rows, labels):
    ...     return (0, max(rows)[0], 0.0) if min(rows)[0] < max(rows)[0] else None
    >>> grow_tree([(1,), (2,), (3,), (4,)], ["a", "a", "b", "c"], 5, peel_off_the_largest)
    (0, 4, (0, 3, 'a', 'b'), 'c')
    """
    raise NotImplementedError


def cart_tree(rows, labels, max_depth):
    """The tree that `grow_tree` makes when every question is one with the lowest weighted Gini.

    That is the question that `best_split` finds in split_search.py. Copy your function here, or
    keep that file (and any that it imports) beside this one, and put the line
    `from split_search import best_split` inside this function. No other function here needs it.

    Every best split is right, with any threshold that divides the rows in the same way. A best
    split is made even when it does not lower the impurity.

    >>> tree = cart_tree([(4,), (6,), (8,), (9,)], ["no", "no", "yes", "yes"], 3)
    >>> predict(tree, (5,)), predict(tree, (8,))
    ('no', 'yes')
    """
    raise NotImplementedError


def feature_importance(tree, rows, labels, impurity):
    """For each feature of the rows, in order, its share of all the impurity that `tree` removes.

    `impurity` is a function, such as your gini, that takes a list of labels and returns a number.
    Send the rows down the tree. Every question will have rows on both sides, and it removes

        n * impurity(labels that reach it) - n_left * impurity(left) - n_right * impurity(right)

    where n, n_left and n_right count those labels. Add up what each feature's questions remove,
    then divide by the total, so that the shares add up to 1. If the total is 0, as it is when the
    tree is one leaf, every share is 0.0.

    Here feature 0 removes 4*2 - 2*0 - 2*1 = 6, feature 1 is unused, and feature 2 removes 2*1 = 2:

    >>> def extra_classes(labels):
    ...     return len(set(labels)) - 1
    >>> rows = [(1, 0, 0), (2, 0, 0), (8, 0, 1), (9, 0, 5)]
    >>> feature_importance((0, 5, "a", (2, 3, "b", "c")), rows, ["a", "a", "b", "c"], extra_classes)
    [0.75, 0.0, 0.25]
    """
    raise NotImplementedError
