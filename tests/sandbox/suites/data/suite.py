import collections
import datetime as dt
import json
import math
import random
import uuid
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from zoneinfo import ZoneInfo

import data
import numpy as np
import pytest
from data import LIMIT, append, double_rows, echo, rebuilt, scale, tally

VALUES = [
    *(None, True, 0, -(2**63), 10**5000, 1.5, math.inf, 2j, "é\ud800", b"\x00\xff", ...),
    *((), (1, (2,)), [1, [2]], {1, 2}, frozenset({1}), {(1, 2): [3]}, bytearray(b"a"), range(1, 9)),
    *([10**30] * 20, [1, 2.0, True] * 9, Decimal("1.10"), Fraction(1, 3), Path("a/b")),
    *(dt.date(2026, 2, 3), dt.time(1, 2), dt.timedelta(1, 2, 3), uuid.UUID(int=7)),
    *(dt.datetime(2026, 1, 2, tzinfo=dt.UTC), dt.datetime(2026, 7, 2, tzinfo=ZoneInfo("UTC"))),
    *(collections.Counter("aab"), collections.OrderedDict(b=1, a=2), collections.deque([1], 4)),
    *(np.float32(1.5), np.int64(3), np.bool_(True), np.str_("a"), int, ValueError),
]


@pytest.mark.parametrize("value", VALUES, ids=range(len(VALUES)))
def test_a_copy_is_equal_and_of_the_same_type(value):
    copy = rebuilt([value])[0]
    assert copy == value
    assert type(copy) is type(value)


@pytest.mark.parametrize(
    "array",
    [
        np.arange(6).reshape(2, 3).T,
        np.array(["a", "bc"]),
        np.array([1, "a", None], dtype=object),
        np.zeros((0, 2)),
        np.array([(1, 2.0)], dtype=[("a", int), ("b", float)]),
    ],
)
def test_arrays(array):
    copy = rebuilt(array)
    assert (copy.dtype, copy.shape, copy.tolist()) == (array.dtype, array.shape, array.tolist())


def test_nan_and_negative_zero():
    nan, zero = rebuilt([math.nan, -0.0])
    assert math.isnan(nan)
    assert math.copysign(1, zero) == -1


@pytest.mark.parametrize("value", [[1], {}, (1, [2]), "some text", object(), np.ones(2), len])
def test_a_returned_argument_is_the_tests_own(value):
    assert echo(value) is value


def test_changes_in_place():
    row = [1]
    grid = [row, [2]]
    assert double_rows(grid) is grid
    assert grid == [[1, 1], [2, 2]]
    assert grid[0] is row


def test_cycles():
    items = []
    append(items, items)
    assert items[0] is items


def test_an_array_changed_in_place():
    array = np.array([1.0, 3.0])
    assert scale(array) == pytest.approx(4)
    assert array.tolist() == [2, 6]


def test_a_default_dict_keeps_its_factory():
    counts = tally("aab")
    assert counts == {"a": 2, "b": 1}
    assert counts["z"] == 0


def test_constants(monkeypatch):
    assert LIMIT == data.LIMIT == 3
    assert data.outcome() is data.WON
    monkeypatch.setitem(data.REGISTRY, "a", 1)
    assert data.registered() == ["a"]


def test_a_changed_constant_is_restored():
    assert data.registered() == []
    assert not hasattr(data, "absent")


def test_seeds_reach_the_answer():
    def seeded():
        random.seed(5)
        np.random.seed(5)
        return data.roll()

    expected = random.Random(5).random(), np.random.RandomState(5).rand()
    assert seeded() == seeded() == expected


def test_library_exceptions():
    with pytest.raises(json.JSONDecodeError, match="Expecting value") as caught:
        data.parse("?")
    assert caught.value.lineno == 1


def test_causes():
    with pytest.raises(ValueError, match=r"^unreadable$") as caught:
        data.read("absent.txt")
    assert isinstance(caught.value.__cause__, FileNotFoundError)
    assert caught.value.__cause__.filename == "absent.txt"


def test_an_exit_that_the_test_expects():
    with pytest.raises(SystemExit) as caught:
        data.leave()
    assert caught.value.code == 3
