from logistic_regression import gradient_step, log_loss, predict, probability, sigmoid, train
from pytest import approx


def test_the_sigmoid_of_small_and_huge_scores():
    assert [sigmoid(0), sigmoid(-1000), sigmoid(1000)] == approx([0.5, 0, 1], abs=1e-9)


def test_a_score_of_two():
    assert probability([2, -1], 1, (3, 5)) == approx(0.8807970780)


def test_a_higher_threshold_is_more_cautious():
    assert predict([2, -1], 1, (3, 5)) == 1
    assert predict([2, -1], 1, (3, 5), 0.9) == 0


def test_the_loss_of_two_good_forecasts():
    assert log_loss([1, 0], [0.9, 0.2]) == approx(0.1642520335)


def test_one_step_from_zero():
    weights, bias = gradient_step([(3,), (1,)], [1, 0], [0], 0, 0.1)
    assert [*weights, bias] == approx([0.05, 0], abs=1e-9)


def test_training_puts_the_boundary_between_the_classes():
    (weight,), bias = train([(1,), (2,), (4,), (5,)], [0, 0, 1, 1], 0.5, 200)
    assert weight * 2 + bias < 0 < weight * 4 + bias
