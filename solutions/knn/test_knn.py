import pytest
from knn import knn_predict, nearest_neighbours

from grader.plugin import compare, same

FOODS = [(9, 2), (8, 3), (7, 1), (8, 1), (2, 9), (3, 8), (1, 7), (2, 6), (6, 6), (5, 7), (5, 9)]
KINDS = ["fruit"] * 4 + ["vegetable"] * 4 + ["nut"] * 3
NEARLY_OR_HUGELY_APART = [((1, 0.0001), (1, 0)), ((0.0002, 0), (0, 0.0001)), ((3e10, 0), (2e10, 0))]
CLASSES = [["a", "b", "c"], ["no", "No", ""], ["1", "2", "10"], [0, 1, 2], [-1, 0, 1000]]


def test_neighbours_among_the_foods():
    assert same(nearest_neighbours(FOODS, (7, 3), 3), [1, 2, 0], integers=True)
    assert same(nearest_neighbours(FOODS, (3, 6), 1), [7], integers=True)


def test_distance_is_euclidean_in_any_dimension():
    assert same(nearest_neighbours([(0, 5), (3, 3), (4, 4)], (0, 0), 3), [1, 0, 2])
    assert same(nearest_neighbours([(-3,), (1,), (-1.5,)], (-1,), 2), [2, 0])
    assert same(nearest_neighbours([(0, 0, 0, 3), (1, 1, 1, 1)], (0, 0, 0, 0), 2), [1, 0])


def test_equal_distances_go_to_the_lower_index():
    points = [(5, 0), (3, 4), (0, 0), (-4, 3), (3, 4), (0, 0)]
    assert same(nearest_neighbours(points, (0, 0), 5), [2, 5, 0, 1, 3])


def test_distances_at_any_scale():
    for far, near in NEARLY_OR_HUGELY_APART:
        assert same(nearest_neighbours([far, near], (0, 0), 1), [1])
        assert same(nearest_neighbours([near, far], (0, 0), 2), [0, 1])


def test_neighbours_refuse_a_bad_k():
    for points, k in [(FOODS, 0), (FOODS, -1), (FOODS, 12), (FOODS[:1], 2), ([], 1)]:
        with pytest.raises(ValueError):
            nearest_neighbours(points, (1, 1), k)
    assert same(nearest_neighbours(FOODS[:1], (1, 1), 1), [0])


def test_predictions_for_the_foods():
    assert same(knn_predict(FOODS, KINDS, (7, 3), 5), "fruit")
    assert same(knn_predict(FOODS, KINDS, (3, 6), 3), "vegetable")
    assert same(knn_predict(FOODS, KINDS, (6, 8), 1), "nut")


def test_prediction_goes_by_euclidean_distance():
    assert same(knn_predict([(0, 5), (3, 3)], ["a", "b"], (0, 0), 1), "b")
    assert same(knn_predict([(4, -4), (0, 5)], ["a", "b"], (0, 0), 1), "b")
    assert same(knn_predict([(0, 0, 0, 1.75), (0, 0, 0, -1.5)], [1, 0], (0, 0, 0, 0), 1), 0)
    for far, near in NEARLY_OR_HUGELY_APART:
        assert same(knn_predict([far, near], ["a", "b"], (0, 0), 1), "b")


def test_each_neighbour_has_one_vote():
    points = [(0,), (50,), (60,)]
    assert same(knn_predict(points, [True, False, False], (0,), 1), True)
    assert same(knn_predict(points, [True, False, False], (0,), 3), False)
    assert same(knn_predict(points, [5, -1, -1], (0,), 3), -1)


def test_a_tied_vote_goes_to_the_tied_label_with_the_nearest_member():
    points = [(3,), (9,), (1,), (4,), (2,)]
    assert same(knn_predict(points, ["a", "b", "c", "a", "b"], (0,), 5), "b")
    assert same(knn_predict(points, [1, 0, 2, 1, 0], (0,), 5), 0)
    assert same(knn_predict([(1,), (-1,)], ["z", "a"], (0,), 2), "z")
    assert same(knn_predict([(1,), (4,), (5,), (20,)], ["b", "a", "a", "b"], (0,), 4), "b")


def test_prediction_refuses_a_bad_k():
    for size, k in [(11, 0), (11, -1), (11, 12), (1, 2), (2, 0), (0, 1)]:
        with pytest.raises(ValueError):
            knn_predict(FOODS[:size], KINDS[:size], (1, 1), k)
    assert same(knn_predict(FOODS[:1], KINDS[:1], (1, 1), 1), "fruit")


def squared_distance(a, b):
    return sum((x - y) ** 2 for x, y in zip(a, b, strict=True))


def on_a_grid(rng, size):
    """Whole or half coordinates, on which equal distances are exactly equal."""
    dimensions = rng.choice([1, 2, 2, 2, 3, 5])
    whole = rng.choice([range(3), range(-4, 5), range(10)])
    values = whole if rng.random() < 0.7 else [0.5, 1.0, 1.5, 0.0, -0.5, -2.5]
    query, *points = (tuple(rng.choices(values, k=dimensions)) for _ in range(size + 1))
    if dimensions > 2:  # Here hypot(hypot(x, y), z) can part a tie, unless the points are the same.
        first_at = {}
        points = [first_at.setdefault(squared_distance(point, query), point) for point in points]
    return points, query


def without_ties(rng, size):
    """Distances that are tiny, huge or nearly equal, but never equal."""
    away, scale = rng.choice([(0, 10), (0, 10_000), (0, 1e-10), (10_000, 1), (10_000, 10_000)])
    points = [(away / scale, step / scale) for step in rng.sample(range(12), size)]
    return points, (0.0, 0.0)


def neighbour_search(rng):
    kind = rng.random()
    if kind < 0.12:  # NumPy's default sort may be stable by luck on up to 16 items.
        points, query = on_a_grid(rng, rng.randint(20, 45))
    elif kind < 0.45:
        points, query = without_ties(rng, rng.randint(2, 6))
    else:
        points, query = on_a_grid(rng, rng.choice([0, 1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8]))
    if not points or rng.random() < 0.1:
        return points, query, rng.choice([-1, 0, len(points) + 1])
    return points, query, rng.randint(1, len(points))


def labelled_search(rng):
    points, query, k = neighbour_search(rng)
    classes = rng.choice([*CLASSES, [True, False]])
    if rng.random() < 0.3:  # Where every label differs, the answer shows which point came first.
        return points, rng.sample(range(99), len(points)), query, k
    return points, rng.choices(classes, k=len(points)), query, k


def close_vote(rng):
    """No label has more than half of the votes, and the nearest may not be a leader."""
    classes = rng.sample(rng.choice(CLASSES), 3)
    shapes = [(0, 0, 1, 2), (0, 0, 1, 1), (0, 0, 1, 1, 2), (0, 0, 0, 1, 1, 1)]
    [shape] = rng.choices(shapes, weights=[1, 1, 3, 1])
    nearest_first = [classes[number] for number in shape]
    rng.shuffle(nearest_first)
    distances = sorted(rng.sample(range(3, 10), len(nearest_first)))
    order = rng.sample(range(len(distances)), len(distances))
    return [(distances[n],) for n in order], [nearest_first[n] for n in order], (0,), len(order)


def tied_distances(rng):
    """More points are equally near than k has room for, so their order decides the vote."""
    size = rng.choice([3, 4, 5, 6, 30, 40])
    points = [(x,) for x in rng.choices([-2, -1, 1, 1, 2], k=size)]
    return points, rng.choices(range(size // 2 + 1), k=size), (0,), rng.randint(1, 3)


test_generated_neighbours = compare(
    "nearest_neighbours", neighbour_search, cases=50, integers=True, raises=ValueError, weight=2
)
test_generated_predictions = compare("knn_predict", labelled_search, cases=50, raises=ValueError)
test_generated_close_votes = compare("knn_predict", close_vote, cases=28)
test_generated_tied_distances = compare("knn_predict", tied_distances, cases=25)
