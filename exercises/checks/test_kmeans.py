from kmeans import best_of_starts, elbow_curve, kmeans_rounds, total_squared_distance
from pytest import approx

from grader.plugin import same


def halve(points, centroids):
    return [(x // 2,) for (x,) in centroids]


def stay(points, centroids):
    return list(centroids)


def test_rounds_go_on_until_nothing_changes():
    assert same(kmeans_rounds([(0,)], [(3,)], halve), [[(3,)], [(1,)], [(0,)]])


def test_rounds_stop_at_the_limit():
    assert same(kmeans_rounds([(0,)], [(3,)], halve, 1), [[(3,)], [(1,)]])


def test_each_point_counts_its_nearest_centroid():
    assert total_squared_distance([(0, 1), (3, 4), (20, 20)], [(0, 0), (20, 20)]) == approx(26)


def test_the_lower_total_wins():
    assert same(best_of_starts([(0,), (10,)], [[(0,)], [(5,)]], stay), ([(5,)], 50))


def test_the_elbow_has_one_total_for_each_k():
    curve = elbow_curve([(0,), (10,)], [[(0,), (9,)], [(0,)], [(5,)]], stay)
    assert same(curve, [(1, 50), (2, 1)])
