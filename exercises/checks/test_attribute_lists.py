from attribute_lists import best_threshold, make_lists, running_counts, split_lists
from pytest import approx

from grader.plugin import same


def test_each_attribute_gets_a_sorted_list():
    lists = make_lists([(7, 1), (4, 1)], ["yes", "no"])
    assert same(lists, [[(4, "no", 1), (7, "yes", 0)], [(1, "yes", 0), (1, "no", 1)]])


def test_counts_cover_the_entries_below_each_value():
    pairs = running_counts([(4, "no", 2), (6, "no", 0), (6, "yes", 3), (9, "yes", 1)])
    found = [(value, counts.get("no", 0), counts.get("yes", 0)) for value, counts in pairs]
    assert found == [(6, 1, 0), (9, 2, 1)]


def test_the_best_threshold_and_its_score():
    threshold, score = best_threshold([(4, "a", 2), (6, "a", 0), (6, "b", 3), (6, "b", 1)])
    assert 4 < threshold <= 6
    assert score == approx(1 / 3)


def test_a_row_goes_the_same_way_in_every_list():
    left, right = split_lists([[(4, "no", 1), (7, "yes", 0)], [(1, "yes", 0), (2, "no", 1)]], 0, 7)
    assert same(left, [[(4, "no", 1)], [(2, "no", 1)]])
    assert same(right, [[(7, "yes", 0)], [(1, "yes", 0)]])
