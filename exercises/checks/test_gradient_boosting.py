from gradient_boosting import boost, boosted_predict, fit_stump, residuals
from pytest import approx


def test_each_stump_adds_a_part_of_its_answer():
    assert boosted_predict(10, [(0, 3, -4, 4), (1, 5, -2, 6)], 0.5, (3, 1)) == approx(11)


def test_a_residual_is_negative_when_the_prediction_is_too_high():
    assert list(residuals([(1,), (5,)], [7, 15], 10, [(0, 3, -4, 4)], 0.5)) == approx([-1, 3])


def test_a_stump_gives_the_mean_of_each_side():
    feature, threshold, left, right = fit_stump([(1,), (2,), (6,), (7,)], [1, 3, 10, 12])
    assert [feature, left, right] == approx([0, 2, 11])
    assert 2 < threshold <= 6


def test_the_second_round_fits_what_the_first_left():
    start, (first, second) = boost([(1,), (5,)], [6, 14], 2, 0.5)
    assert [start, *first[2:], *second[2:]] == approx([10, -4, 4, -2, 2])
