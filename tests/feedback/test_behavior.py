"""The normalization of values in a group ID."""

from fractions import Fraction

import numpy as np
import pytest

from grader.feedback.behavior import normalize_value

EQUIVALENCE_CLASSES = [
    [0, 0.0, -0.0, -1e-17, False, np.int64(0)],
    [0.3, 0.1 + 0.2, Fraction(3, 10), np.float64(0.3)],
    [0.301],
    [1234567, 1234567.0],
    [1234568],
    [10**400],
    [float("nan"), np.nan],
    ["0"],
    [None],
    [[1, 2], (1.0, 2), np.array([1, 2]), range(1, 3)],
    [[2, 1]],
    [{"a": 1, "b": 2}, {"b": 2.0, "a": 1}],
    [{"a": 2, "b": 1}],
]


@pytest.mark.parametrize("values", EQUIVALENCE_CLASSES)
def test_equivalent_values_have_one_text(values):
    assert len({*map(normalize_value, values)}) == 1


def test_different_values_have_different_texts():
    texts = {normalize_value(values[0]) for values in EQUIVALENCE_CLASSES}
    assert len(texts) == len(EQUIVALENCE_CLASSES)


def test_cyclic_value_has_a_bounded_text():
    value = []
    value += [value] * 1000
    assert len(normalize_value(value)) < 50_000
