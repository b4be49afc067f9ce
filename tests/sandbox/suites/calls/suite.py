"""Calls with flat arguments, which take a short way across the boundary."""

import pytest
from calls import (
    announce,
    are_one,
    empty_and_fail,
    fail_from,
    grow,
    itself,
    keep,
    keep_and_fail,
    last_kept,
    shared,
    size_of_shared,
    to_floats,
    total,
)


def test_keywords_and_large_numbers():
    assert total(start=10**30, numbers=[1, 2]) == 10**30 + 3


def test_a_change_is_seen():
    numbers = [5]
    grow(numbers)
    grow(numbers=numbers)
    assert numbers == [5, 1, 2]


def test_a_change_to_equal_values_is_seen():
    numbers = [1, 2]
    to_floats(numbers)
    assert repr(numbers) == "[1.0, 2.0]"


def test_a_returned_argument_is_the_same_list():
    numbers = [(1, 2)]
    itself(numbers).append(3)
    itself(value=numbers).append(4)
    assert numbers == [(1, 2), 3, 4]


def test_one_list_given_twice():
    numbers = [1]
    assert are_one(numbers, numbers)
    assert not are_one(numbers, [1])


def test_a_kept_list_follows_later_changes():
    first, second = [1], [2]
    keep(first)
    first.append(7)
    assert last_kept() == [1, 7]
    keep(numbers=second)
    second.append(8)
    assert last_kept() == [2, 8]


def test_a_returned_list_that_is_kept_follows_later_changes():
    before = size_of_shared()
    shared().append(2)
    assert size_of_shared() == before + 1


def test_a_change_before_an_error_is_seen():
    numbers = [1]
    with pytest.raises(ValueError) as raised:
        empty_and_fail(numbers)
    assert (numbers, raised.value.args) == ([], ("emptied", 2))


def test_a_list_kept_before_an_error_follows_later_changes():
    numbers = [1]
    with pytest.raises(KeyError, match="kept"):
        keep_and_fail(numbers)
    numbers.append(2)
    assert last_kept() == [1, 2]


def test_an_error_keeps_its_cause():
    with pytest.raises(TypeError) as raised:
        fail_from("x")
    assert isinstance(raised.value.__cause__, ValueError)


def test_printing(capsys):
    assert announce("héllo") == 5
    assert capsys.readouterr().out == "héllo\n"
