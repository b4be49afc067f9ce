from gini import gini, weighted_gini

from grader.plugin import compare, same

# Labels that are falsy, negative, alike but for case, or inside one another trip up shortcuts.
CLASSES = [
    ["a", "b", "c", "d", "e"],
    ["yes", "no"],
    ["a", "A", "ab", "", "a "],
    [0, 1],
    [0, 1, 2, 3, 4],
    [-1, -2, 1, 11, 1000],
    [True, False],
]


def test_pure_groups():
    assert same(gini(["yes"] * 6), 0.0)
    assert same(gini([0]), 0.0)
    assert gini(["yes"] * 6 + ["no"]) != 0


def test_two_classes():
    assert same(gini(["a", "b", "b", "b", "b", "b"]), 5 / 18)
    assert same(gini([1, 0, 1, 1, 0, 1]), 4 / 9)
    assert same(gini([True, False, False, True]), 0.5)


def test_more_than_two_classes():
    assert same(gini(["fruit"] * 4 + ["vegetable"] * 4 + ["nut"] * 3), 80 / 121)
    assert same(gini([-2, -1, 0, 1000, 1000]), 0.72)
    assert same(gini(["a", "A", "", "ab", "a "]), 0.8)


def test_empty_group():
    assert same(gini([]), 0.0)
    assert gini([0, 1]) != 0


def test_groups_are_weighted_by_size():
    assert same(weighted_gini([["no"] * 4, ["yes", "no", "yes", "yes", "yes", "yes"]]), 1 / 6)
    assert same(weighted_gini([[0, 0], [1, 1]]), 0.0)


def test_any_number_of_groups():
    assert same(weighted_gini([[1, 2, 3]]), 2 / 3)
    assert same(weighted_gini([["a", "b"], ["c"], ["a", "b"], ["a", "b", "c"]]), 0.5)


def test_empty_groups_weigh_nothing():
    assert same(weighted_gini([[], [True, False], [], [False, False]]), 0.25)


def test_no_labels_at_all():
    assert same(weighted_gini([[], []]), 0.0)
    assert same(weighted_gini([]), 0.0)
    assert weighted_gini([[0, 1], [0, 1]]) != 0


def few_labels(rng):
    return (rng.choices(rng.choice(CLASSES), k=rng.randint(0, 9)),)


def many_labels(rng):
    """One class that all but fills a long list, and then many rare ones or a single stray."""
    return ([7] * rng.randint(130, 300) + rng.sample(range(10, 99), rng.choice([1, 30])),)


def some_groups(rng):
    classes = rng.choice(CLASSES)
    sizes = rng.choices([0, 0, 1, 2, 2, 3, 4, 5, 12], k=rng.choice([0, 1, 2, 2, 2, 3, 3, 4, 12]))
    groups = [rng.choices(classes, k=size) for size in sizes]
    if groups and rng.random() < 0.2:
        groups.append(list(groups[0]))
    return (groups,)


test_gini_of_generated_groups = compare("gini", few_labels, cases=30)
test_gini_of_large_groups = compare("gini", many_labels, cases=4)
test_generated_splits = compare("weighted_gini", some_groups, cases=30, weight=2)
