from random import Random

from pytest import approx, raises
from random_forest import bootstrap_sample, feature_subset, forest_vote, out_of_bag_error


def test_a_sample_of_forty_rows_has_repeats():
    sample = list(bootstrap_sample(40, Random(1)))
    assert len(sample) == 40
    assert set(sample) < set(range(40))


def test_the_same_seed_gives_the_same_sample():
    assert list(bootstrap_sample(20, Random(1))) == list(bootstrap_sample(20, Random(1)))


def test_a_subset_has_no_repeats():
    assert sorted(feature_subset(6, 6, Random(1))) == [0, 1, 2, 3, 4, 5]


def test_a_subset_cannot_be_empty():
    with raises(ValueError):
        feature_subset(3, 0, Random(1))


def test_three_trees_vote_on_two_rows():
    assert list(forest_vote([["cat", "fox"], ["dog", "dog"], ["dog", "cat"]])) == ["dog", "cat"]


def test_one_of_two_out_of_bag_rows_is_wrong():
    samples = [[0, 1, 1], [2, 1, 2]]
    predictions = [["a", "b", "a"], ["a", "b", "b"]]
    assert out_of_bag_error(samples, predictions, ["a", "b", "b"]) == approx(0.5)
