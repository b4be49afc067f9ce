"""The tests bring their own measures, so no mark here depends on gini.py or entropy.py."""

import math

import pytest
from hunts_algorithm import bin_values, classify, hunt_tree, tree_rules

from grader.plugin import Code, compare, same

# The day tells every row apart, so gain prefers it. Gain ratio sees through that.
DAYS = [("mo", "sun"), ("tu", "sun"), ("we", "sun"), ("th", "rain"), ("fr", "rain"), ("sa", "rain")]
TRAVEL = ["walk", "walk", "walk", "bus", "bus", "walk"]
BY_DAY = (0, {"mo": "walk", "tu": "walk", "we": "walk", "th": "bus", "fr": "bus", "sa": "walk"})
BY_SKY = (1, {"sun": "walk", "rain": (0, {"th": "bus", "fr": "bus", "sa": "walk"})})
NESTED = (1, {"sun": (0, {"young": True, "old": False}), "rain": False})

# Whole-number scores, so that the order of the groups cannot decide a tie by rounding.
MEASURES = [
    Code("len"),
    Code("lambda g: -len(g)"),
    Code("lambda g: -sum(len(set(y)) for y in g)"),
    Code("lambda g: sum(len(y) for y in g if len(set(y)) < 2)"),
]


def bits(items):
    return sum(math.log2(len(items) / items.count(item)) for item in items) / len(items)


def gain(groups):
    together = [label for group in groups for label in group]
    return bits(together) - sum(len(group) * bits(list(group)) for group in groups) / len(together)


def ratio(groups):
    split = bits([number for number, group in enumerate(groups) for _ in group])
    return gain(groups) / split if split else 0.0


def slightly_against_many(groups):
    return 1 - len(groups) * 1e-7


def test_a_value_on_an_edge_is_in_the_higher_bin():
    assert same(bin_values([41, 17, 18, 40.5, 66, 90], [18, 41, 66]), [2, 0, 1, 1, 3, 3])


def test_binning_without_edges_or_values():
    assert same(bin_values([-3, 8], []), [0, 0])
    assert same(bin_values([], [1]), [])


@pytest.mark.parametrize(
    ("measure", "tree"), [(gain, BY_DAY), (ratio, BY_SKY), (slightly_against_many, BY_SKY)]
)
def test_the_measure_chooses_the_question(measure, tree):
    assert same(hunt_tree(DAYS, TRAVEL, measure), tree)


def test_a_pure_node_is_a_leaf():
    assert same(hunt_tree(DAYS, [0] * 6, gain), 0)
    assert same(hunt_tree(DAYS, ["bus"] * 6, gain), "bus")
    assert same(hunt_tree([("x",), ("y",)], [0, 1], gain), (0, {"x": 0, "y": 1}))


def test_the_majority_decides_when_no_attribute_is_usable():
    assert same(hunt_tree([("x", "y")] * 5, list("cbacb"), gain), "b")
    assert same(hunt_tree([("x", "y")] * 3, [1, 2, 2], gain), 2)


def test_the_lowest_attribute_wins_a_tie_even_with_no_gain():
    rows = [(7, 0, 0), (7, 0, 1), (7, 1, 0), (7, 1, 1)]
    expected = (1, {0: (2, {0: "a", 1: "b"}), 1: (2, {0: "b", 1: "a"})})
    assert same(hunt_tree(rows, list("abba"), gain), expected)


def test_classifying_follows_the_branches():
    assert same(classify(NESTED, ("old", "sun"), True), False)
    assert same(classify("no", ("old", "sun"), "yes"), "no")


def test_an_unseen_value_gets_the_default():
    assert same(classify(BY_SKY, ("mo", "snow"), "stay"), "stay")
    assert same(classify(NESTED, ("baby", "sun"), True), True)
    assert same(classify(BY_SKY, ("mo", "sun"), "stay"), "walk")


def test_rules_give_their_conditions_from_the_root_down():
    assert sorted(tree_rules(NESTED, ["age", "sky"])) == [
        "IF sky = rain THEN False",
        "IF sky = sun AND age = old THEN False",
        "IF sky = sun AND age = young THEN True",
    ]


def test_the_rule_of_a_single_leaf():
    assert same(tree_rules("no", ["sky"]), ["ALWAYS no"])


def some_classes(rng):
    return rng.choice([["n", "y"], ["n", "y", "m"], [0, 1], [10, 9, -1], [False, True]])


def some_values(rng):
    return rng.choice([["p", "q", "r"], [0, 1, 2]])


def some_tree(rng, attributes, values, classes):
    if not attributes or rng.random() < 0.2:
        return rng.choice(classes)
    attribute, *others = rng.sample(attributes, len(attributes))
    seen = rng.sample(values, rng.choice([2, 2, 3]))
    return attribute, {value: some_tree(rng, others, values, classes) for value in seen}


def values_and_edges(rng):
    numbers = [-4, -0.5, 0, 1, 2, 2.5, 7, 30]
    return rng.choices(numbers, k=rng.randint(1, 6)), sorted(rng.sample(numbers, rng.randint(0, 4)))


def a_table_and_a_measure(rng):
    count, values = rng.choice([2, 3, 3, 4, 4, 5, 7, 10, 14]), some_values(rng)
    columns = [
        rng.choices(values[: rng.choice([1, 2, 2, 3, 3])], k=count)
        for _ in range(rng.choice([1, 2, 2, 3, 4]))
    ]
    labels = rng.choices(some_classes(rng), k=count)
    return list(zip(*columns, strict=True)), labels, rng.choice(MEASURES)


def a_tree_and_a_row(rng):
    width, values, classes = rng.randint(1, 3), some_values(rng), some_classes(rng)
    tree = some_tree(rng, range(width), values, classes)
    return tree, tuple(rng.choices(values, k=width)), rng.choice(classes)


def a_tree_and_names(rng):
    names = rng.sample(["sky", "age", "day"], rng.choice([1, 2, 2, 3]))
    return some_tree(rng, range(len(names)), some_values(rng), some_classes(rng)), names


def in_any_order(args, got, expected):
    return same(sorted(got), sorted(expected)) and same(got, list(got))


test_binning_generated_values = compare(
    "bin_values", values_and_edges, cases=20, integers=True, weight=2
)
test_growing_on_generated_tables = compare("hunt_tree", a_table_and_a_measure, weight=5)
test_classifying_with_generated_trees = compare("classify", a_tree_and_a_row, cases=25)
test_rules_of_generated_trees = compare(
    "tree_rules", a_tree_and_names, cases=15, judge=in_any_order, weight=2
)
