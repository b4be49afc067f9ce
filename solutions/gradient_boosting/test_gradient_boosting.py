"""Stumps often tie, so each is judged on the residuals that the student's own model leaves."""

from gradient_boosting import boost, boosted_predict, fit_stump, residuals

from grader.plugin import compare, same

STAIRS = [(1,), (2,), (3,), (4,)]
TWO_STUMPS = [(0, 3, -4, 4), (1, 0.5, 2, -6)]


def sides(rows, targets, feature, threshold):
    left, right = [], []
    for row, target in zip(rows, targets, strict=True):
        (left if row[feature] < threshold else right).append(target)
    return left, right


def explained(both):
    """The higher this is, the lower the squared error around the two means."""
    return sum(sum(side) ** 2 / len(side) for side in both)


def find_stump_defect(args, stump):
    """None for a best stump. Wrong stumps that differ only in a free choice have equal defects."""
    rows, targets = args
    if stump is None:
        return None if len(set(rows)) == 1 else "no stump"
    feature, threshold, left, right = stump
    own = sides(rows, targets, feature, threshold)
    if feature < 0 or not all(own):
        return "an empty side"
    if not same([left, right], [sum(side) / len(side) for side in own]):
        return "not the means", left, right
    questions = {question for row in rows for question in enumerate(row)}
    rivals = filter(all, (sides(rows, targets, *question) for question in questions))
    if not same(explained(own), max(map(explained, rivals))):
        return "not the least error", explained(own)
    return None


def find_model_defect(args, model):
    """None for a correct model, and otherwise its first defect."""
    (rows, targets, rounds, rate), (start, stumps) = args, model
    mean = sum(targets) / len(targets)
    if not same(start, mean):
        return "not the mean", start
    if len(stumps) != (rounds if len(set(rows)) > 1 else 0):
        return "stump count", len(stumps)
    remaining = [target - mean for target in targets]
    for round_index, stump in enumerate(stumps):
        if defect := find_stump_defect((rows, remaining), stump):
            return round_index, defect
        feature, threshold, left, right = stump
        for index, row in enumerate(rows):
            remaining[index] -= rate * float(left if row[feature] < threshold else right)
    return None


def is_an_equally_good_stump(args, got, expected):
    return same(find_stump_defect(args, got), find_stump_defect(args, expected))


def is_an_equally_good_model(args, got, expected):
    return same(find_model_defect(args, got), find_model_defect(args, expected))


def test_the_learning_rate_scales_the_stumps_but_not_the_start():
    assert same(boosted_predict(10, TWO_STUMPS, 0.25, (1, 0)), 9.5)
    assert same(boosted_predict(10, [], 0.25, (1, 0)), 10)


def test_a_value_at_the_threshold_goes_right():
    assert same(boosted_predict(0, TWO_STUMPS * 2, 1, (3, 0.5)), -4)


def test_a_residual_is_the_target_minus_the_prediction():
    assert same(residuals([(1, 0), (5, 0)], [12, 12], 10, TWO_STUMPS, 0.5), [3, -1])


def test_a_stump_tries_every_feature():
    stump = fit_stump([(1, 9), (2, 0), (3, 8), (4, 1)], [10, 1, 13, 2])
    assert same([stump[0], stump[2], stump[3]], [1, 1.5, 11.5])
    assert 1 < stump[1] <= 8


def test_a_stump_has_the_least_summed_squared_error():
    """Huge errors outgrow a fixed starting value for the best, and rounding loses tiny ones."""
    for scale in 10**6, 0.001:
        rows, targets = [(x,) for x in range(7)], [y * scale for y in (0, 0, 0, 4, 4, 4, 9)]
        assert find_stump_defect((rows, targets), fit_stump(rows, targets)) is None


def test_a_stump_is_fitted_even_when_it_does_not_help():
    rows = [(7, 7, 7, 7, 1e-7), (7, 7, 7, 7, 2e-7)]
    assert find_stump_defect((rows, [5, 5]), fit_stump(rows, [5, 5])) is None


def test_no_stump_fits_equal_rows():
    assert fit_stump([(2, 3), (2, 3)], [0, 1]) is None
    assert len(fit_stump([(2, 3), (4, 3)], [0, 1])) == 4


def test_each_round_fits_what_is_left():
    start, stumps = boost(STAIRS, [0, 0, 8, 12], 3, 0.5)
    leaves = [[stump[2], stump[3]] for stump in stumps]
    assert same([start, leaves], [5, [[-5, 5], [-1.5, 4.5], [-1.75, 1.75]]])


def test_boosting_goes_on_after_a_perfect_fit():
    args = (STAIRS, [0, 0, 2**-16, 2**-16], 3, 1)
    assert find_model_defect(args, boost(*args)) is None


def test_boosting_stops_when_no_stump_fits():
    assert same(boost([(1, 7), (1, 7)], [2, 5], 4, 0.1), (3.5, []))


VALUES = [-2, -0.5, 0, 0.25, 1, 2, 3, 7]
RATES = [0.1, 0.5, 0.5, 1]


def a_table(rng):
    count, width = rng.choice([1, 2, 3, 3, 4, 4, 5, 6, 9]), rng.choice([1, 1, 2, 3])
    values = rng.choice([VALUES, range(3), range(9)])
    rows = [tuple(rng.choices(values, k=width)) for _ in range(count)]
    return rows, rng.choices(rng.choice([range(10), [-6, -1.5, 0, 0.3, 4, 25]]), k=count)


def a_table_at_any_scale(rng):
    rows, targets = a_table(rng)
    if rng.random() < 0.1:  # The least error then exceeds a fixed starting value.
        targets = [rng.randint(0, 9) * 10**6 for _ in rows]
    return rows, targets


def some_model(rng, width):
    stumps = [
        (rng.randrange(width), rng.choice(VALUES), rng.randint(-9, 9), rng.choice(VALUES))
        for _ in range(rng.choice([0, 1, 1, 2, 2, 4]))
    ]
    return rng.choice(VALUES), stumps, rng.choice(RATES)


def a_model_and_a_row(rng):
    row = tuple(rng.choices(VALUES, k=rng.randint(1, 3)))
    return *some_model(rng, len(row)), row


def a_table_and_a_model(rng):
    rows, targets = a_table(rng)
    return rows, targets, *some_model(rng, len(rows[0]))


def a_training_run(rng):
    return *a_table(rng), rng.choice([0, 1, 2, 2, 3, 4]), rng.choice(RATES)


test_predictions_of_generated_models = compare(
    "boosted_predict", a_model_and_a_row, cases=25, weight=2
)
test_residuals_of_generated_models = compare("residuals", a_table_and_a_model, cases=15)
test_stumps_for_generated_tables = compare(
    "fit_stump", a_table_at_any_scale, cases=30, judge=is_an_equally_good_stump, weight=4
)
test_boosting_on_generated_tables = compare(
    "boost", a_training_run, cases=15, judge=is_an_equally_good_model, weight=3
)
