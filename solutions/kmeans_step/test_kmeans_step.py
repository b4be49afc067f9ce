from kmeans_step import assign, kmeans_step

from grader.plugin import compare, same

POINTS = [(1, 1), (1.5, 2), (2, 1.2), (8, 8), (9, 8.5), (8.5, 9.5), (1, 8), (2, 9), (1.5, 9.5)]
POOR_START = [(1, 1), (2, 1.2), (8, 8)]
SETTLED = [(1.5, 1.4), (1.5, 53 / 6), (8.5, 26 / 3)]


def test_points_go_to_the_nearest_centroid():
    assert same(assign(POINTS, POOR_START), [0, 1, 1, 2, 2, 2, 1, 2, 2], integers=True)
    assert same(assign(POINTS, SETTLED), [0, 0, 0, 2, 2, 2, 1, 1, 1], integers=True)


def test_distance_is_euclidean_in_any_dimension():
    assert same(assign([(0, 0)], [(0, 5), (3, 3)]), [1])
    assert same(assign([(0, 0)], [(4, 4), (0, 5)]), [1])
    assert same(assign([(-3,), (2,)], [(3,), (-2.5,)]), [1, 0])
    assert same(assign([(0, 0, 0, 0)], [(0, 0, 0, 3), (1, 1, 1, 1)]), [1])


def test_equal_distances_go_to_the_lower_index():
    assert same(assign([(0, 0), (3, 4)], [(9, 9), (5, 0), (3, 4), (-3, 4), (3, 4)]), [1, 2])


def test_one_round_from_a_poor_start():
    assert same(kmeans_step(POINTS, POOR_START), [(1, 1), (1.5, 11.2 / 3), (5.8, 8.9)])


def test_settled_centroids_stay_put():
    assert same(kmeans_step(POINTS, SETTLED), SETTLED)
    assert same(kmeans_step(POINTS, [(1, 1), *SETTLED[1:]]), SETTLED)


def test_means_in_any_dimension():
    points = [(-3,), (-3,), (-4,), (5,), (0,)]
    assert same(kmeans_step(points, [(4,), (-3,), (1,)]), [(5,), (-10 / 3,), (0,)])
    assert same(kmeans_step([(1, 0, -2), (-1, 0, 2)], [(7, 7, 7)]), [(0, 0, 0)])


def test_a_centroid_with_no_points_stays():
    centroids = [(-9, 9.5), (1, 1), (1, 1), (30, 0)]
    assert same(kmeans_step([(0, 0), (1, 2)], centroids), [(-9, 9.5), (0.5, 1), (1, 1), (30, 0)])


def has_one_nearest(point, centroids):
    squares = [sum((x - y) ** 2 for x, y in zip(point, c, strict=True)) for c in set(centroids)]
    return squares.count(min(squares)) == 1


def on_a_grid(rng):
    """Whole or half coordinates, on which equal distances are exactly equal."""
    dimensions = rng.choice([1, 2, 2, 2, 3, 5])
    values = rng.choice([range(-1, 2), range(-5, 6), range(9), [-2.5, -1, 0, 0.5, 1.5, 2]])
    sizes = (14, 20) if rng.random() < 0.07 else (rng.randint(1, 7), rng.randint(1, 4))
    points, centroids = (
        [tuple(rng.choices(values, k=dimensions)) for _ in range(n)] for n in sizes
    )
    if dimensions > 2:  # Here hypot(hypot(x, y), z) can part a tie between different centroids.
        points = [point for point in points if has_one_nearest(point, centroids)] or centroids[:1]
    return points, centroids


def close_calls(rng):
    """Distances that are tiny, huge or nearly equal, but never equal."""
    away, scale = rng.choice([(1, 10), (1, 10_000), (1, 1e-10), (10_001, 1), (10_001, 10_000)])
    # Odd steps against multiples of four: no point is midway between two centroids.
    points = [(1 / scale, rng.randrange(1, 16, 2) / scale) for _ in range(rng.randint(1, 4))]
    steps = rng.sample(range(4, 17, 4), rng.randint(2, 3))
    return points, [(away / scale, step / scale) for step in steps]


test_generated_assignments = compare("assign", on_a_grid, cases=24, integers=True, weight=2)
test_assignments_at_any_scale = compare("assign", close_calls, cases=16, integers=True)
test_generated_rounds = compare("kmeans_step", on_a_grid, cases=24, weight=2)
test_rounds_at_any_scale = compare("kmeans_step", close_calls, cases=16)
