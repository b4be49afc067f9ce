import pytest
from knn import knn_predict, nearest_neighbours

POINTS = [(2,), (1,), (4,), (3,)]
LABELS = ["blue", "red", "red", "blue"]


def test_the_nearest_comes_first():
    assert list(nearest_neighbours([(9, 9), (1, 1), (4, 4)], (0, 0), 2)) == [1, 2]


def test_at_equal_distance_the_lower_index_comes_first():
    assert list(nearest_neighbours([(3, 4), (0, 1), (2, 0), (-1, 0)], (0, 0), 3)) == [1, 3, 2]


def test_the_most_common_label_wins():
    assert knn_predict(POINTS, LABELS, (0,), 3) == "blue"


def test_a_tied_vote_goes_to_the_label_with_the_nearest_member():
    assert knn_predict(POINTS, LABELS, (0,), 4) == "red"


def test_k_cannot_be_more_than_the_number_of_points():
    with pytest.raises(ValueError):
        nearest_neighbours(POINTS, (0,), 5)
