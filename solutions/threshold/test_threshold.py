import math

from threshold import accuracy, cheapest_threshold, f1_score, precision_recall_curve

from grader.plugin import compare, same, weight

ACTUAL = [1, 0, 1, 0, 0, 1]
SCORES = [0.9, 0.6, 0.6, 0.1, 0.3, 0.2]
SCALES = [[0.0, 0.2, 0.5, 0.7, 1.0], [0.1, 0.1000001, 0.35, 0.9], range(-4, 13), [-7, -2, -0.5, 0]]


def get_outcome(args, answer):
    """The cost that the answer reports, and whether its threshold has that cost."""
    actual, scores, fp_cost, fn_cost = args
    if answer is None or answer[0] is None or math.isnan(answer[0]):
        return "no threshold"
    threshold, cost = answer
    outcomes = [(label, score >= threshold) for label, score in zip(actual, scores, strict=False)]
    true_cost = outcomes.count((0, True)) * fp_cost + outcomes.count((1, False)) * fn_cost
    return cost, same(cost, true_cost)


def is_cheapest(args, got, expected):
    return same(get_outcome(args, got), get_outcome(args, expected))


def test_accuracy_counts_both_kinds_of_right_answer():
    assert same(accuracy([1, 0, 0, 1, 0], [1, 0, 1, 0, 0]), 0.6)


def test_f1_is_the_harmonic_mean():
    assert same(f1_score([1, 1, 1, 0, 0], [1, 0, 0, 1, 0]), 0.4)


def test_zero_denominators():
    assert same([accuracy([], []), f1_score([0], [0]), f1_score([1, 0], [0, 1])], [0.0] * 3)
    assert accuracy([1], [1]) > 0


@weight(2)
def test_the_curve_has_one_point_for_each_different_score():
    assert same(
        precision_recall_curve(ACTUAL, SCORES),
        [(0.1, 0.5, 1), (0.2, 0.6, 1), (0.3, 0.5, 2 / 3), (0.6, 2 / 3, 2 / 3), (0.9, 1, 1 / 3)],
    )


def test_the_curve_without_positives():
    assert same(precision_recall_curve([0, 0], [5, -2]), [(-2, 0, 0), (5, 0, 0)])
    assert same(precision_recall_curve([], []), [])


def test_costly_misses_lower_the_threshold():
    args = (ACTUAL, SCORES, 1, 10)
    assert is_cheapest(args, cheapest_threshold(*args), (0.2, 2))


def test_costly_false_alarms_raise_the_threshold():
    args = (ACTUAL, SCORES, 10, 1.5)
    assert is_cheapest(args, cheapest_threshold(*args), (0.9, 3))


def test_predicting_no_positives_can_be_cheapest():
    args = ([1, 0], [3, 2_000_000], 5e9, 2e9)
    assert is_cheapest(args, cheapest_threshold(*args), (math.inf, 2e9))


def test_close_scores_can_be_parted():
    args = ([0, 1], [0.1000001, 0.1000002], 1, 1)
    assert is_cheapest(args, cheapest_threshold(*args), (0.1000002, 0))


def some_classes(rng):
    return rng.choices([0, 1], k=rng.choice([0, 1, 2, 2, 3, 3, 4, 5, 6, 9, 14]))


def some_predictions(rng):
    actual = some_classes(rng)
    return actual, rng.choices([0, 1], k=len(actual))


def some_scores(rng):
    actual = some_classes(rng)
    return actual, rng.choices(rng.choice(SCALES), k=len(actual))


def scores_and_costs(rng):
    return *some_scores(rng), *rng.choices([0, 0.5, 1, 1, 2, 3, 10], k=2)


def unequal_lists(rng):
    """Some have equal lengths, so that an answer that always raises fails."""
    if rng.random() < 0.25:
        return [1], [1]
    return tuple(rng.choices([0, 1], k=length) for length in rng.sample(range(4), 2))


def unequal_lists_and_costs(rng):
    return *unequal_lists(rng), 1, 2


def refuses(function, draw=unequal_lists, judge=None):
    return compare(function, draw, cases=16, raises=ValueError, judge=judge, weight=0.5)


test_accuracy_of_generated_lists = compare("accuracy", some_predictions, cases=20)
test_f1_of_generated_lists = compare("f1_score", some_predictions, cases=25, weight=2)
test_curves_of_generated_scores = compare("precision_recall_curve", some_scores, cases=20, weight=3)
test_cheapest_for_generated_scores = compare(
    "cheapest_threshold", scores_and_costs, judge=is_cheapest, weight=3
)
test_accuracy_refuses_unequal_lists = refuses("accuracy")
test_f1_refuses_unequal_lists = refuses("f1_score")
test_the_curve_refuses_unequal_lists = refuses("precision_recall_curve")
test_cheapest_refuses_unequal_lists = refuses(
    "cheapest_threshold", unequal_lists_and_costs, is_cheapest
)
