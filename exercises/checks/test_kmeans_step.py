from kmeans_step import assign, kmeans_step
from pytest import approx


def test_each_point_goes_to_its_nearest_centroid():
    assert list(assign([(1, 0), (7, 1)], [(0, 0), (6, 0)])) == [0, 1]


def test_at_equal_distance_the_lower_index_wins():
    assert list(assign([(3, 0)], [(0, 0), (6, 0)])) == [0]


def test_a_centroid_moves_to_the_mean_of_its_points():
    first, second = kmeans_step([(1, 1), (7, 1), (2, 3)], [(0, 0), (6, 0)])
    assert list(first) == approx([1.5, 2])
    assert list(second) == approx([7, 1])


def test_a_centroid_with_no_points_stays_where_it_is():
    _, lonely = kmeans_step([(1, 1)], [(0, 0), (9, 9)])
    assert list(lonely) == approx([9, 9])
