from pytest import approx, raises
from threshold import accuracy, cheapest_threshold, f1_score, precision_recall_curve


def test_always_saying_no_can_look_accurate():
    assert accuracy([1, 0, 0, 0], [0, 0, 0, 0]) == approx(0.75)


def test_low_recall_pulls_f1_down():
    assert f1_score([1, 1, 1, 1, 0], [1, 0, 0, 0, 0]) == approx(0.4)


def test_lists_of_different_lengths_are_refused():
    with raises(ValueError):
        accuracy([1, 0], [1])


def test_a_curve_of_two_points():
    low, high = precision_recall_curve([1, 0, 1, 0], [0.9, 0.4, 0.4, 0.4])
    assert list(low) == approx([0.4, 0.5, 1.0])
    assert list(high) == approx([0.9, 1.0, 0.5])


def test_two_false_alarms_are_cheaper_than_a_costly_miss():
    threshold, cost = cheapest_threshold([1, 0, 0, 1], [0.2, 0.5, 0.6, 0.9], 1, 10)
    assert threshold <= 0.2
    assert cost == approx(2)
