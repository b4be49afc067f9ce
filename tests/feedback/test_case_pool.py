"""Drawing practice inputs, and formatting values."""

from random import Random

import numpy
import pytest

from grader.comparison.model import Comparison
from grader.feedback.case_pool import SmallValueRandom, draw_case_pool, format_case
from grader.runner.value_formatting import format_value


def create_comparison(draw):
    return Comparison("module", "f", draw, case_count=40)


def test_small_value_random_stays_within_bounds():
    uniform_rng, rng = Random(1), SmallValueRandom(1)
    for _ in range(3000):
        rng.width, rng.biased_call_count = uniform_rng.randint(1, 6), 99
        start, step = uniform_rng.randint(-30, 30), uniform_rng.choice([-3, -1, 1, 2])
        values = range(start, start + step * uniform_rng.randint(1, 20), step)
        assert rng.randrange(values.start, values.stop, step) in values
        assert {rng.choice(values), *rng.choices(values, k=3)} <= {*values}
        assert sorted(rng.sample(values, len(values))) == sorted(values)
        assert 0.11 <= rng.uniform(0.11, 0.31) <= 0.31


def test_generator_of_many_distinct_values_terminates():
    def draw_distinct_values(rng):
        values = set()
        while len(values) < 12:
            values.add(rng.randint(0, 20))
        return (sorted(values),)

    assert len(draw_case_pool(create_comparison(draw_distinct_values), set())) > 100


def test_pool_excludes_graded_inputs_unless_tiny():
    comparison = create_comparison(lambda rng: ([7] * rng.randint(0, 99),))
    graded_texts = {format_case(([7] * size,)) for size in range(40)}
    pool = draw_case_pool(comparison, graded_texts)
    assert max(map(len, pool.keys() & graded_texts)) <= 16
    assert 150 < max(len(f"f({text})") for text in pool) <= 160


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"a": [(1,), set(), None]}, "{'a': [(1,), set(), None]}"),
        ((numpy.int64(1), numpy.float64(0.5), numpy.str_("a")), "(1, 0.5, 'a')"),
        (numpy.eye(2), "array([[1., 0.], [0., 1.]])"),
        (object(), "<object object>"),
        pytest.param(10**9999, "<a huge number>", id="huge"),
    ],
)
def test_format_value(value, expected):
    assert format_value(value) == expected


def test_huge_or_circular_value_is_truncated():
    circular = []
    circular += [circular] * 1000
    assert len(format_value(circular)) == len(format_value([0] * 10**6)) == 160
