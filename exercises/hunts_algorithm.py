"""Hunt's algorithm: a tree on categories, with one branch for each value of an attribute.

A tree is one of two things:

- a leaf, which is just a label, such as "walk";
- a question, which is a tuple (attribute, branches). `attribute` is a position in the row, and
  `branches` is a dict from each value of row[attribute] to the tree for rows with that value.

So (0, {"sun": "walk", "rain": "bus"}) looks at row[0] and says "walk" or "bus".

`rows` is a list of at least one tuple of strings, or of integers, and labels[i] is the class of
rows[i]. The labels in one call are all strings, all integers or all booleans, in any number of
classes. Do not change the lists or the trees that you are given.
You may use the standard library and NumPy, but not scikit-learn or SciPy.

Check your work with `grader check hunts_algorithm`; see it with `grader show hunts_algorithm`.
"""


def bin_values(values, edges):
    """Turn numbers into categories: for each value, in order, the number of its bin.

    `edges` is in increasing order, and may be empty. Bin 0 holds the values below the first edge,
    bin 1 starts at the first edge, and so on. A value equal to an edge is in the higher bin.

    The ages under 18, from 18 to 40, and from 41 up:

    >>> bin_values([30, 17, 18, 70], [18, 41])
    [1, 0, 1, 2]
    """
    raise NotImplementedError


def hunt_tree(rows, labels, measure):
    """Grow a tree, choosing each question by `measure`.

    An attribute is usable at a node if the rows there have at least two different values of it.

    A node is a leaf if its rows all have the same label, or if no attribute is usable. The leaf is
    the most common label there. In a tie, the smallest of the tied labels wins, which for strings
    is the first in alphabetical order.

    Otherwise score each usable attribute with measure(groups), where `groups` holds one list of
    labels for each of the attribute's values at this node, in any order. The HIGHEST score wins,
    even if it is zero or negative, and in a tie the lowest attribute number wins. Make one branch
    for each value that the rows at this node have, and grow each branch from its own rows.

    The measure decides which algorithm this is. With your earlier functions, `information_gain`
    gives ID3, `gain_ratio` gives C4.5, and `lambda groups: -weighted_gini(groups)` gives Gini.
    You need none of them to write this one.

    >>> def pure_groups(groups):
    ...     return sum(len(set(group)) == 1 for group in groups)
    >>> rows = [("sun", "near"), ("sun", "far"), ("rain", "near"), ("rain", "far")]
    >>> tree = hunt_tree(rows, ["walk", "bike", "bus", "bus"], pure_groups)
    >>> tree == (0, {"sun": (1, {"near": "walk", "far": "bike"}), "rain": "bus"})
    True
    """
    raise NotImplementedError


def classify(tree, row, default):
    """The label of the leaf that `row` reaches, or `default` if a question on the way has no
    branch for the row's value.

    >>> tree = (0, {"sun": (1, {"near": "walk", "far": "bike"}), "rain": "bus"})
    >>> classify(tree, ("sun", "far"), "stay"), classify(tree, ("snow", "far"), "stay")
    ('bike', 'stay')
    """
    raise NotImplementedError


def tree_rules(tree, names):
    """The tree as a list of if-then rules, one string for each leaf. The list may be in any order.

    names[i] is the name of attribute i. Write each rule exactly as in the example, with its
    conditions in order from the root down. A tree that is one leaf has one rule: "ALWAYS bus".

    >>> tree = (0, {"sun": (1, {"near": "walk", "far": "bike"}), "rain": "bus"})
    >>> for rule in sorted(tree_rules(tree, ["sky", "trip"])):
    ...     print(rule)
    IF sky = rain THEN bus
    IF sky = sun AND trip = far THEN bike
    IF sky = sun AND trip = near THEN walk
    """
    raise NotImplementedError
