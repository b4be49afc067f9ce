from gini import gini, weighted_gini
from pytest import approx


def test_a_pure_group_has_no_impurity():
    assert gini(["cat", "cat"]) == approx(0.0, abs=1e-9)


def test_three_cats_and_a_dog():
    assert gini(["cat", "cat", "cat", "dog"]) == approx(0.375)


def test_an_empty_group_has_no_impurity():
    assert gini([]) == approx(0.0, abs=1e-9)


def test_a_larger_group_counts_for_more():
    assert weighted_gini([["cat", "dog"], ["dog"] * 6]) == approx(0.125)
