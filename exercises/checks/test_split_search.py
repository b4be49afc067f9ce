from pytest import approx
from split_search import best_split


def test_the_better_feature_is_chosen():
    rows = [(1, 3), (2, 4), (1, 6), (2, 8)]
    feature, threshold, score = best_split(rows, ["no", "no", "yes", "yes"])
    assert feature == 1
    assert 4 < threshold <= 6
    assert score == approx(0.0, abs=1e-9)


def test_the_score_is_the_weighted_gini():
    _, threshold, score = best_split([(1,), (1,), (1,), (2,)], ["a", "a", "b", "b"])
    assert 1 < threshold <= 2
    assert score == approx(1 / 3)


def test_equal_rows_cannot_be_split():
    assert best_split([(5, 5), (5, 5)], ["a", "b"]) is None
