"""Entropy, information gain and gain ratio: how ID3 and C4.5 choose a question.

Entropy measures how mixed a group is, in bits: 0 for one class, 1 for an even mix of two, 2 for an
even mix of four. A question is good when the groups that it makes have less entropy than before.

The labels in one call are all strings, all integers or all booleans, in any number of classes.
Do not change the lists that you are given, and do not round your answers.
You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check entropy`, and see it with `grader show entropy`.
"""


def entropy(labels):
    """The entropy of a list of labels, in bits.

    Each class has a share p of the labels, and adds -p * log2(p). An empty list has entropy 0.0.

    With shares of 1/2, 1/4 and 1/4, that is 1/2 * 1 + 1/4 * 2 + 1/4 * 2:

    >>> entropy(["cat", "cat", "dog", "fish"])
    1.5
    """
    raise NotImplementedError


def information_gain(groups):
    """How much entropy a question removes. ID3 asks the question with the highest gain.

    `groups` holds one list of labels for each answer to the question, and there may be any number
    of them. The gain is the entropy of all the labels together, minus the mean entropy of the
    groups, each weighted by its share of the labels.

    Empty groups weigh nothing. With no labels at all, the gain is 0.0.

    Here all eight labels together have entropy 1. The last group has entropy 1 and half of the
    labels, and the others are pure, so the gain is 1 - 1/2 * 1:

    >>> information_gain([["y", "y"], ["n", "n"], ["y", "n", "y", "n"]])
    0.5
    """
    raise NotImplementedError


def gain_ratio(groups):
    """The information gain divided by the split information. C4.5 uses this.

    Gain alone favours questions with many answers: "what is your name?" makes pure groups and
    predicts nothing. The split information is the price of so many groups. It is the entropy
    formula again, where p is now each group's share of all the labels.

    Empty groups add nothing. If fewer than two groups hold any labels, the ratio is 0.0.

    Four groups of one label each have a gain of 1 and a split information of 2:

    >>> gain_ratio([["y"], ["y"], ["n"], ["n"]])
    0.5
    """
    raise NotImplementedError
