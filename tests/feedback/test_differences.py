"""Long values are shown by their first real difference."""

import numpy as np
import pytest

from grader.comparison.model import Comparison
from grader.runner.value_formatting import format_results

LONG = [*range(100)]


@pytest.mark.parametrize(
    ("actual", "expected", "texts"),
    [
        ([1, 2], [1, 3], ("[1, 2]", "[1, 3]")),
        ([0.1 + 0.2, 1], [0.3, 2], ("a list with 1 at [1]", "a list with 2 at [1]")),
        (
            (LONG, [[1, 2]]),
            (LONG, [[1, 3]]),
            ("a tuple with [[1, 2]] at [1]", "a tuple with [[1, 3]] at [1]"),
        ),
        (
            [LONG[:-1]],
            [LONG],
            ("a list with a length of 99 in [0]", "a list with a length of 100 in [0]"),
        ),
        (np.array([*LONG, 1]), [*LONG, 2], ("an array with 1 at [100]", "a list with 2 at [100]")),
        (
            {"a": LONG},
            {"a": LONG, "{b}": 1},
            ("a dict with nothing at ['{b}']", "a dict with 1 at ['{b}']"),
        ),
        (
            "a" * 200 + "b",
            "a" * 200 + "c",
            tuple(f"a string with '{'a' * 20}{end}' at [180:220]" for end in "bc"),
        ),
    ],
)
def test_first_difference_beyond_the_tolerance_is_shown(actual, expected, texts):
    assert format_results(actual, expected, Comparison("module", "function")) == texts
