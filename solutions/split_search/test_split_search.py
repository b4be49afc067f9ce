from numbers import Integral

from split_search import best_split

from grader.plugin import compare, same

CLASSES = [["a", "b"], ["a", "b", "c"], ["", "n", "N"], [0, 1], [-1, 0, 2, 1000], [True, False]]
VALUES = [
    range(2),
    range(-3, 3),
    range(10),
    [-0.75, -0.5, 0, 0.1, 0.2, 0.25, 1.5],
    [1e-7, 2e-7, 4e-7, 5e-7, 900],
    [-20, 1000.00001, 1000.00002, 1000.00003],
]
# Each has the sizes of two classes, and how many of each lie left of two questions. The first
# question is the better, by less than a millionth.
CLOSE_CALLS = [((17, 26), (7, 10), (5, 7)), ((15, 29), (8, 10), (14, 23))]


def impurity_of(labels):
    return 1 - sum(labels.count(label) ** 2 for label in set(labels)) / len(labels) ** 2


def outcome(rows, labels, split):
    """What an answer comes to: the score of the partition that it makes, and the score that it
    reports. Answers with the same outcome are equally good, whatever their thresholds."""
    if split is None:
        return "no split"
    feature, threshold, reported = split
    if not (isinstance(feature, Integral) and 0 <= feature < len(rows[0])):
        return "no such feature", reported
    sides = [], []
    for row, label in zip(rows, labels, strict=True):
        sides[bool(row[feature] < threshold)].append(label)
    if not all(sides):
        return "an empty side", reported
    return sum(len(side) * impurity_of(side) for side in sides) / len(rows), reported


def equally_good(arguments, got, expected):
    return same(outcome(*arguments, got), outcome(*arguments, expected))


def finds(score, rows, labels):
    return same(outcome(rows, labels, best_split(list(rows), list(labels))), (score, score))


def column(*values):
    return [(value,) for value in values]


def test_the_sleep_data():
    alert = ["no", "no", "no", "no", "yes", "no", "yes", "yes", "yes", "yes"]
    assert finds(1 / 6, column(4, 5, 5, 6, 7, 7, 8, 8, 9, 10), alert)


def test_a_perfect_split_at_either_end():
    assert finds(0.0, column(3, -1, 0, 2), [0, 1, 0, 0])
    assert finds(0.0, column(0.3, 0.1, 0.4, 0.2), [True, True, False, True])


def test_values_that_lie_close_together():
    assert finds(0.0, column(900, 2e-7, 1e-7, -5), ["a", "a", "b", "b"])
    assert finds(0.0, column(1000.00002, 1000.00001), [0, 1])


def test_every_feature_is_tried():
    rows = [(7, 1, 2, 1), (7, 2, 1, 2), (7, 3, 4, 3), (7, 4, 3, 4)]
    assert finds(0.0, rows, ["a", "b", "b", "b"])
    assert finds(0.0, rows, ["b", "a", "b", "b"])
    assert finds(0.0, [(1, 1, 1, 1, 5), (1, 1, 1, 1, 4)], ["a", "b"])


def test_equal_values_stay_together():
    assert finds(1 / 3, column(1, 2, 2, 3), ["a", "a", "b", "b"])


def test_the_score_is_the_weighted_gini():
    assert finds(0.6, column(1, 2, 3, 4, 5), [-1, 0, 1, 2, 1000])
    # Entropy, or a count of errors, would choose another split here.
    assert finds(5 / 14, column(*range(7)), "aaababc")
    assert finds(3 / 14, column(*range(8)), "aaaabaab")


def test_a_split_that_does_not_help_is_still_returned():
    assert finds(0.5, [(0, 0), (0, 1), (1, 0), (1, 1)], [0, 1, 1, 0])
    assert finds(0.0, column(1, 2), ["a", "a"])


def test_none_when_no_question_divides_the_rows():
    assert best_split([(2, 5), (2, 5), (2, 5)], ["a", "b", "a"]) is None
    assert best_split([(1,)], [0]) is None
    assert len(best_split([(1,), (2,), (3,), (4,)], [0, 0, 1, 1])) == 3


def small_table(rng):
    size = rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 10])
    columns = [
        rng.choices(rng.choice(VALUES), k=size) if rng.random() < 0.85 else [3] * size
        for _ in range(rng.choice([1, 1, 1, 2, 2, 3, 5]))
    ]
    return list(zip(*columns, strict=True)), rng.choices(rng.choice(CLASSES), k=size)


def long_column(rng):
    """Many different values, of which exactly one divides the classes best."""
    size = rng.randint(30, 45)
    values, step = rng.sample(range(size), size), rng.randint(1, size - 1)
    return column(*values), [value < step for value in values]


def close_call(rng):
    """The better question lies between two copies of the worse, so no tie-break finds it."""
    sizes, better, worse = rng.choice(CLOSE_CALLS)
    lefts = worse, better, worse
    examples = [(label, rank) for label, size in enumerate(sizes) for rank in range(size)]
    rows = [tuple(int(rank >= left[label]) for left in lefts) for label, rank in examples]
    return rows, [label for label, _ in examples]


test_generated_tables = compare("best_split", small_table, cases=55, judge=equally_good, weight=3)
test_every_threshold_is_tried = compare("best_split", long_column, cases=3, judge=equally_good)
test_close_scores_are_told_apart = compare("best_split", close_call, cases=1, judge=equally_good)
