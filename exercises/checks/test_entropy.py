from entropy import entropy, gain_ratio, information_gain
from pytest import approx


def test_an_even_mix_of_two_classes_is_one_bit():
    assert entropy(["cat", "dog"]) == approx(1.0)


def test_three_classes():
    assert entropy(["cat", "cat", "dog", "fish"]) == approx(1.5)


def test_a_larger_group_counts_for_more():
    assert information_gain([["y", "y"], ["n", "n"], ["y", "n", "y", "n"]]) == approx(0.5)


def test_many_small_groups_lower_the_ratio():
    assert gain_ratio([["y"], ["y"], ["n"], ["n"]]) == approx(0.5)


def test_one_group_has_a_ratio_of_zero():
    assert gain_ratio([["y", "n"]]) == approx(0.0, abs=1e-9)
