import math

from logistic_regression import gradient_step, log_loss, predict, probability, sigmoid, train

from grader.plugin import compare, same

LN_3 = math.log(3)  # the score whose probability is 3/4
# Clipping p to 1 - 1e-15 is as good as the stub's rule, but 1 - p then rounds to 0.9992e-15.
CLIPPING_TOLERANCE = 1e-4


def test_sigmoid_of_ordinary_scores():
    assert same([sigmoid(0), sigmoid(LN_3), sigmoid(-LN_3)], [0.5, 0.75, 0.25])


def test_sigmoid_does_not_overflow():
    assert same([sigmoid(-1000), sigmoid(1000), sigmoid(-1e300)], [0.0, 1.0, 0.0])


def test_probability_adds_the_bias_once():
    assert same(probability([2, -1], LN_3, (1.5, 3)), 0.75)


def test_a_probability_at_the_threshold_predicts_1():
    assert same(predict([1], -2, (2,)), 1)
    assert same(predict([1], -2, (1.99,)), 0)


def test_the_threshold_is_a_probability():
    assert same([predict([0], LN_3, (1,), 0.74), predict([0], LN_3, (1,), 0.76)], [1, 0])


def test_log_loss_is_a_mean_over_both_classes():
    assert same(log_loss([1, 0], [0.5, 0.75]), 1.5 * math.log(2))


def test_log_loss_of_certain_answers():
    assert same(log_loss([1, 0], [1.0, 0.0]), 0.0)
    assert same(log_loss([1, 0], [0.0, 1.0]), 15 * math.log(10), CLIPPING_TOLERANCE)


def test_one_step_uses_the_old_model_for_every_gradient():
    assert same(gradient_step([(2, 0), (4, 8)], [1, 0], [0, 0], LN_3, 2), ([-2.5, -6], LN_3 - 0.5))


def test_a_model_with_huge_scores_does_not_overflow():
    assert same([probability([-900], 0, (1,)), predict([-900], 0, (1,))], [0.0, 0])
    assert same(gradient_step([(1,), (-1,)], [1, 1], [-900], 0, 1), ([-899.5], 0.5))


def test_training_starts_from_zero():
    assert same(train([(2, -4)], [1], 0.5, 0), ([0, 0], 0))
    assert same(train([(2, -4)], [1], 0.5, 1), ([0.5, -1], 0.25))


# Halves keep a score of exactly 0 exact, whatever the order of adding.
HALVES = [-2, -1, -0.5, 0, 0, 0.5, 1, 1, 2, 3]


def a_score(rng):
    return (rng.choice([rng.randint(-20, 20), round(rng.uniform(-6, 6), 1), rng.choice(HALVES)]),)


def a_huge_score(rng):
    return (rng.choice([-1, 1]) * rng.choice([40, 710, 800.5, 10**6]),)


def a_model_and_a_row(rng):
    width = rng.choice([1, 1, 2, 3, 5])
    return rng.choices(HALVES, k=width), rng.choice(HALVES), tuple(rng.choices(HALVES, k=width))


def a_model_with_a_huge_score(rng):
    return list(a_huge_score(rng)), 0, (rng.randint(1, 3),)


def a_row_and_a_threshold(rng):
    return a_model_and_a_row(rng) + rng.choice([(), (), (0.1,), (0.3,), (0.5,), (0.7,), (0.9,)])


def some_forecasts(rng):
    count = rng.randint(1, 5)
    return rng.choices([0, 1], k=count), [rng.randint(1, 99) / 100 for _ in range(count)]


def some_certain_forecasts(rng):
    count = rng.randint(1, 2)
    return rng.choices([0, 1], k=count), rng.choices([0.0, 1.0, 1e-20, 1e-15, 1e-12], k=count)


def some_table(rng):
    count, width = rng.choice([1, 2, 2, 3, 6]), rng.choice([1, 1, 2, 3])
    rows = [tuple(rng.choices(HALVES, k=width)) for _ in range(count)]
    return rows, rng.choices([0, 1], k=count)


def a_step(rng):
    rows, labels = some_table(rng)
    weights = rng.choices(HALVES, k=len(rows[0]))
    return rows, labels, weights, rng.choice(HALVES), rng.choice([0.1, 0.5, 1])


def a_training_run(rng):
    """Small rates, so that rounding differences shrink from step to step."""
    if rng.random() < 0.25:  # One step all but fits this row, which tempts an answer to stop early.
        return [(rng.choice([-11, 11]),)], [rng.randint(0, 1)], 0.25, rng.choice([3, 150])
    return *some_table(rng), rng.choice([0.1, 0.25]), rng.choice([0, 1, 1, 2, 2, 3, 5, 20])


test_sigmoid_of_generated_scores = compare("sigmoid", a_score, cases=20)
test_sigmoid_of_huge_scores = compare("sigmoid", a_huge_score, cases=10)
test_probabilities_of_generated_rows = compare("probability", a_model_and_a_row, cases=15)
test_probabilities_of_huge_scores = compare(
    "probability", a_model_with_a_huge_score, cases=10, weight=0.5
)
test_predictions_for_generated_rows = compare("predict", a_row_and_a_threshold, cases=30)
test_loss_of_generated_forecasts = compare("log_loss", some_forecasts, cases=10, weight=2)
test_loss_of_generated_certainties = compare(
    "log_loss", some_certain_forecasts, cases=20, tolerance=CLIPPING_TOLERANCE
)
test_steps_on_generated_tables = compare("gradient_step", a_step, cases=20, weight=3)
test_training_on_generated_tables = compare("train", a_training_run, cases=12, weight=2)
