from decision_tree import cart_tree, feature_importance, grow_tree, majority_label, predict
from pytest import approx

from grader.plugin import same

ROWS = [(1,), (2,), (3,), (4,)]


def peel_off_the_largest(rows, labels):
    return (0, max(rows)[0], 0.0) if min(rows)[0] < max(rows)[0] else None


def extra_classes(labels):
    return len(set(labels)) - 1


def test_the_smallest_label_wins_a_tie():
    assert majority_label(["pear", "fig", "pear", "fig", "apple"]) == "fig"


def test_a_row_goes_down_to_a_leaf():
    assert predict((0, 7, "no", (1, 3, "yes", "no")), (7, 2)) == "yes"


def test_a_tree_grows_until_its_leaves_are_pure():
    tree = grow_tree(ROWS, ["a", "a", "b", "c"], 5, peel_off_the_largest)
    assert same(tree, (0, 4, (0, 3, "a", "b"), "c"))


def test_a_depth_of_one_allows_one_question():
    assert same(grow_tree(ROWS, ["a", "a", "b", "c"], 1, peel_off_the_largest), (0, 4, "a", "c"))


def test_cart_finds_the_clean_split():
    feature, threshold, left, right = cart_tree(ROWS, ["no", "no", "yes", "yes"], 3)
    assert (feature, left, right) == (0, "no", "yes")
    assert 2 < threshold <= 3


def test_the_shares_of_importance():
    rows = [(1, 0, 0), (2, 0, 0), (8, 0, 1), (9, 0, 5)]
    tree = (0, 5, "a", (2, 3, "b", "c"))
    shares = feature_importance(tree, rows, ["a", "a", "b", "c"], extra_classes)
    assert list(shares) == approx([0.75, 0.0, 0.25])
