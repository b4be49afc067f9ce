"""The tests bring their own steps, so no mark here depends on kmeans_step.py."""

import math
from functools import cache

from kmeans import best_of_starts, elbow_curve, kmeans_rounds, total_squared_distance

from grader.plugin import Code, compare, same

POINTS = [(1, 1), (1.5, 2), (2, 1.2), (8, 8), (9, 8.5), (8.5, 9.5), (1, 8), (2, 9), (1.5, 9.5)]
POOR_START = [(1, 1), (2, 1.2), (8, 8)]
SETTLED = [(1.5, 1.4), (1.5, 53 / 6), (8.5, 26 / 3)]
LINE = [(0,), (2,), (10,), (12,), (20,), (22,)]
STUCK = [(0,), (2,), (16,)]

# These are shown to students in examples, so none of them is a real round of k-means.
HALVE = Code("lambda p, c: [(x // 2,) for x, in c]")
NEVER_SETTLE = Code("lambda p, c: [(x + 1,) for x, in c]")
CREEP = Code("lambda p, c: [(x + 1e-12,) for x, in c]")
SWAP = Code("lambda p, c: c[::-1]")
STAY = Code("lambda p, c: c[:]")
CATCH_UP = Code("lambda p, c: [max(x, p[0]) for x in c]")


def real_step(points, centroids):
    clusters = [[] for _ in centroids]
    for point in points:
        distances = [math.dist(point, centroid) for centroid in centroids]
        clusters[distances.index(min(distances))].append(point)
    return [
        tuple(sum(axis) / len(cluster) for axis in zip(*cluster, strict=True)) or tuple(centroid)
        for cluster, centroid in zip(clusters, centroids, strict=True)
    ]


def test_the_lessons_run_changes_three_times():
    history = kmeans_rounds(POINTS, POOR_START, real_step)
    assert len(history) == 4
    assert same([history[0], history[-1]], [POOR_START, SETTLED])


def test_a_settled_start_is_the_whole_history():
    assert same(kmeans_rounds(LINE, [(11,)], real_step), [[(11,)]])
    assert kmeans_rounds(LINE, [(10,)], real_step)[-1][0][0] == 11


def test_the_limit_on_rounds():
    assert same(kmeans_rounds(LINE, [(0,), (2,)], real_step, 0), [[(0,), (2,)]])
    assert same(kmeans_rounds(LINE, [(0,), (2,)], real_step, 1), [[(0,), (2,)], [(0,), (13.2,)]])


def test_the_smallest_move_is_a_change():
    history = kmeans_rounds([(1, 1 + 2**-40)], [(1, 1)], real_step)
    assert len(history) == 2
    assert history[-1][0][1] > 1


def test_centroids_that_change_places_have_changed():
    history = kmeans_rounds(LINE, [(0,), (2,)], lambda points, centroids: centroids[::-1], 2)
    assert same(history, [[(0,), (2,)], [(2,), (0,)], [(0,), (2,)]])


def test_distances_are_squared_and_added():
    assert same(total_squared_distance([(3, 4), (0, -2), (9, 9)], [(9, 8), (0, 0)]), 30)


def test_the_total_of_the_lessons_clusters():
    assert same(total_squared_distance(POINTS, SETTLED), 659 / 150)


def test_the_best_start_is_the_one_that_ends_best():
    best = best_of_starts(LINE, [STUCK, [(-3,), (30,), (5,)], STUCK], real_step)
    assert same(best, ([(1,), (21,), (11,)], 6))


def test_totals_may_be_huge():
    best = best_of_starts(
        [(0,), (4e6,)], [[(0,)], [(2e6,)]], lambda points, centroids: centroids[:]
    )
    assert same(best, ([(2e6,)], 8e12))


def test_a_total_of_zero_is_the_best():
    best = best_of_starts([(3,)], [[(3,)], [(5,)]], lambda points, centroids: centroids[:])
    assert same(best, ([(3,)], 0))


def test_the_elbow_keeps_the_best_start_for_each_k():
    starts = [STUCK, [(0,)], [(1,), (11,), (21,)], STUCK]
    assert same(elbow_curve(LINE, starts, real_step), [(1, 406), (3, 6)])


@cache
def step_function(code):
    return eval(code.text)


@cache
def run_to_the_end(points, start, code):
    points, centroids = list(points), list(start)
    for _ in range(100):
        centroids = step_function(code)(points, centroids)
    return centroids


def is_a_finished_run(args, answer):
    (points, starts, code), (centroids, total) = args, answer
    for start in starts:
        end = run_to_the_end(tuple(points), tuple(start), code)
        true_total = sum(min(math.dist(point, c) for c in end) ** 2 for point in points)
        if same([centroids, total], [end, true_total]):
            return True
    return False


def is_a_best_run(args, got, expected):
    (_, total), (_, lowest) = got, expected
    return same(got, expected) or (
        same(total, lowest) and is_a_finished_run(args, got) and is_a_finished_run(args, expected)
    )


def some_points(rng, count, width):
    values = rng.choice([range(10), range(10), [-6, -2.5, -1, 0, 0.5, 3, 14]])
    return [tuple(rng.choices(values, k=width)) for _ in range(count)]


def some_step(rng):
    """A step, and a number of dimensions that it can work in."""
    step = rng.choices([HALVE, CATCH_UP, STAY, SWAP, NEVER_SETTLE], [4, 3, 2, 1, 1])[0]
    return step, 1 if step in (HALVE, NEVER_SETTLE) else rng.choice([1, 1, 2, 3])


def a_run(rng):
    step, width = some_step(rng) if rng.random() < 0.9 else (CREEP, 1)
    limit = rng.choice([(), (), (0,), (1,), (2,), (3,), (6,)])
    return some_points(rng, 1, width), some_points(rng, rng.randint(1, 3), width), step, *limit


def an_endless_run(rng):
    return [(0,)], [(rng.randint(0, 9),)], NEVER_SETTLE


def a_longer_run(rng):
    return *an_endless_run(rng), 101


def points_and_centroids(rng):
    width = rng.choice([1, 2, 2, 3, 4])
    return tuple(some_points(rng, rng.randint(1, most), width) for most in (6, 3))


def some_starts(rng, sizes):
    step, width = some_step(rng)
    starts = [some_points(rng, k, width) for k in sizes]
    return some_points(rng, rng.randint(1, 4), width), starts, step


def starts_of_one_size(rng):
    return some_starts(rng, [rng.choice([1, 1, 2, 3])] * rng.randint(1, 4))


def starts_of_many_sizes(rng):
    return some_starts(rng, rng.choices([1, 1, 2, 2, 3, 8], k=rng.randint(1, 4)))


test_generated_runs = compare("kmeans_rounds", a_run, cases=25, weight=3)
test_the_usual_limit_is_100_rounds = compare("kmeans_rounds", an_endless_run, cases=1)
test_the_limit_may_be_higher = compare("kmeans_rounds", a_longer_run, cases=1, weight=0.5)
test_totals_of_generated_clusters = compare(
    "total_squared_distance", points_and_centroids, cases=20, weight=2
)
test_best_of_generated_starts = compare(
    "best_of_starts", starts_of_one_size, cases=20, judge=is_a_best_run, weight=3
)
test_elbows_of_generated_starts = compare("elbow_curve", starts_of_many_sizes, cases=15, weight=3)
