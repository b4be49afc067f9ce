"""Ranking, on fingerprints that are built by hand."""

import random

from grader.similarity.features import Fingerprint
from grader.similarity.ranking import STRONG_SCORE, PairRanker, find_clusters

COMMON_FEATURES = set(range(30))


def create_class(student_count):
    """Each student has the common features, and 60 of their own."""
    return [
        Fingerprint(COMMON_FEATURES | set(range(100 * number, 100 * number + 60)), set())
        for number in range(1, student_count + 1)
    ]


def rank_class(fingerprints, groups=None, current_count=None):
    ranker = PairRanker(fingerprints, groups or [None] * len(fingerprints))
    return ranker.rank_pairs(current_count or len(fingerprints), 50)


def test_what_many_write_scores_low_even_if_it_is_identical():
    fingerprints = [*create_class(20), *[Fingerprint(COMMON_FEATURES, set())] * 20]
    fingerprints[7] = fingerprints[3]
    best, second_best, *others = rank_class(fingerprints)
    assert best[:2] == (3, 7)
    assert best.score > STRONG_SCORE > 5 * second_best.score
    assert len(others) >= 50


def test_rare_wrong_behavior_and_wording_break_a_tie():
    fingerprints = create_class(30)
    for index in range(0, 8, 2):
        fingerprints[index + 1] = fingerprints[index]
    fingerprints[4] = fingerprints[5] = fingerprints[4]._replace(wording={-5, -6})
    groups = ["common", "common", "a", "b", None, None, "rare", "rare", *["common"] * 22]
    pairs = rank_class(fingerprints, groups)[:4]
    assert [pair.first_index for pair in pairs] == [6, 4, 0, 2]
    assert [pair.behavior_group_size for pair in pairs] == [2, 0, 24, 0]


def test_two_earlier_solutions_are_never_a_pair():
    fingerprints = create_class(10)
    fingerprints[8] = fingerprints[9]
    fingerprints[7] = fingerprints[0]
    pairs = rank_class(fingerprints, current_count=5)
    assert pairs[0][:2] == (0, 7)
    assert max(pair.first_index for pair in pairs) < 5


def test_a_cluster_has_three_or_more_members():
    fingerprints = create_class(60)
    for index in (11, 12, 40, 59):
        fingerprints[index] = fingerprints[2]
    fingerprints[21] = fingerprints[20]
    assert find_clusters(rank_class(fingerprints)) == [[2, 11, 12, 40, 59]]


def test_a_large_class_scores_a_linear_number_of_pairs_and_finds_the_copy():
    rng = random.Random(0)
    fingerprints = [Fingerprint(set(rng.sample(range(400), 25)), set()) for _ in range(400)]
    fingerprints[390] = fingerprints[5]
    pairs = rank_class(fingerprints)
    assert pairs[0][:2] == (5, 390)
    assert len(pairs) <= 12 * len(fingerprints)
