from hunts_algorithm import bin_values, classify, hunt_tree, tree_rules

from grader.plugin import same

TREE = (0, {"sun": (1, {"near": "walk", "far": "bike"}), "rain": "bus"})


def pure_groups(groups):
    return sum(len(set(group)) == 1 for group in groups)


def test_ages_fall_into_three_bins():
    assert list(bin_values([30, 17, 18, 70], [18, 41])) == [1, 0, 1, 2]


def test_a_tree_of_two_questions():
    rows = [("sun", "near"), ("sun", "far"), ("rain", "near"), ("rain", "far")]
    assert same(hunt_tree(rows, ["walk", "bike", "bus", "bus"], pure_groups), TREE)


def test_equal_rows_make_a_majority_leaf():
    assert hunt_tree([("sun",), ("sun",), ("sun",)], ["bus", "walk", "walk"], pure_groups) == "walk"


def test_known_and_unknown_values():
    assert classify(TREE, ("sun", "far"), "stay") == "bike"
    assert classify(TREE, ("snow", "far"), "stay") == "stay"


def test_one_rule_for_each_leaf():
    assert sorted(tree_rules(TREE, ["sky", "trip"])) == [
        "IF sky = rain THEN bus",
        "IF sky = sun AND trip = far THEN bike",
        "IF sky = sun AND trip = near THEN walk",
    ]
