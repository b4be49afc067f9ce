import pytest
from precision_recall import confusion_counts, precision_recall

from grader.plugin import compare, same

ACTUAL = [1, 0, 1, 0, 0, 1, 0, 1, 0, 0]
PREDICTED = [0, 1, 1, 0, 0, 0, 1, 0, 0, 0]
# A list of one is what NumPy would stretch to fit, and an empty one invites an early return.
UNEQUAL = [([1, 0, 1], [1, 0]), ([1], [1, 0]), ([0, 0], [0]), ([], [1]), ([1], [])]
CLASSES = [
    [0, 1],
    [0, 1, 2],
    [-1, 1],
    [1000, 1, -1000],
    [True, False],
    ["a", "b", "c"],
    ["spam", "no spam", "Spam", ""],
    ["0", "1"],
]


def test_the_four_counts():
    assert same(confusion_counts(ACTUAL, PREDICTED), (1, 2, 3, 4), integers=True)
    assert same(confusion_counts([1] * 300, [1] * 300), (300, 0, 0, 0), integers=True)
    assert same(confusion_counts([], []), (0, 0, 0, 0), integers=True)


def test_any_label_can_be_positive():
    assert same(confusion_counts(ACTUAL, PREDICTED, positive=0), (4, 3, 2, 1))
    assert same(confusion_counts([False, True], [False, False], False), (1, 1, 0, 0))
    assert same(confusion_counts([1000, 1000], [1000, -1000], 1000), (1, 0, 1, 0))


def test_every_other_label_is_negative():
    actual, predicted = ["spam", "no spam", "Spam", "", "spam"], ["", "", "spam", "Spam", "spam"]
    assert same(confusion_counts(actual, predicted, "spam"), (1, 1, 1, 2))
    assert same(confusion_counts([2, 3, -1], [3, 3, 2]), (0, 0, 0, 3))


def test_counts_refuse_lists_of_different_lengths():
    for actual, predicted in UNEQUAL:
        with pytest.raises(ValueError):
            confusion_counts(actual, predicted)
    assert sum(confusion_counts([1, 0], [1, 0])) == 2


def test_precision_and_recall():
    assert same(precision_recall(ACTUAL, PREDICTED), (1 / 3, 1 / 4))
    assert same(precision_recall([True, False], [True, True]), (0.5, 1.0))


def test_ratios_for_another_positive_label():
    assert same(precision_recall(ACTUAL, PREDICTED, positive=0), (4 / 7, 2 / 3))
    assert same(precision_recall(["a", "b", "c", "b"], ["b", "b", "b", "c"], "b"), (1 / 3, 0.5))


def test_a_zero_denominator_gives_zero():
    for actual, predicted in [([1, 0], [0, 0]), ([0, 0], [1, 0]), ([0, 0], [0, 0]), ([], [])]:
        assert same(precision_recall(actual, predicted), (0.0, 0.0))
    assert same(precision_recall([1, 0], [1, 0]), (1.0, 1.0))


def test_ratios_refuse_lists_of_different_lengths():
    for actual, predicted in UNEQUAL:
        with pytest.raises(ValueError):
            precision_recall(actual, predicted)
    assert same(precision_recall([1, 0], [1, 0]), (1.0, 1.0))


def two_lists(rng):
    classes = rng.choice(CLASSES)
    size = 300 if rng.random() < 0.02 else rng.choice([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 40])
    other_size = rng.choice([0, 1, size + 1, size // 2]) if rng.random() < 0.12 else size
    lists = rng.choices(classes, k=size), rng.choices(classes, k=other_size)
    if 1 in classes and rng.random() < 0.35:
        return lists
    return (*lists, rng.choice(classes))


test_generated_counts = compare(
    "confusion_counts", two_lists, cases=45, integers=True, raises=ValueError, weight=2
)
test_generated_ratios = compare(
    "precision_recall", two_lists, cases=45, raises=ValueError, weight=2
)
