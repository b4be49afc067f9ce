"""Which assertions count as exact, which inputs as legal, and which as secret."""

import ast
from random import Random

import pytest

from grader.feedback.derived.assertions import SuiteAssertions
from grader.feedback.derived.domain import InputDomain
from grader.feedback.derived.secrecy import GradedInputs
from grader.feedback.derived.variation import generate_inputs


def find_check(source):
    return SuiteAssertions(ast.parse(source), ["f", "g"]).find_function_check("f")


@pytest.mark.parametrize(
    ("source", "equality", "tolerance"),
    [
        ("assert f(1) == 2", "operator", 0),
        ("from m import f as h\nassert 2 == h(1)", "operator", 0),
        ("r = m.f(1)\nassert isinstance(r, int) and r == 2, f'{r}'", "operator", 0),
        ("self.assertEqual(f(1), 2)\nself.assertRaises(KeyError, f, 0)", "operator", 0),
        ("def check(a, b): assert a == b\ncheck(f(1), 2)", "operator", 0),
        ("def run(x): return f(x)\nassert run(1) == 2", "operator", 0),
        ("assert not f(1)\nassert f(2) is True", "truth", 0),
        ("a, b = f(1)\nassert a == 1\nassert b == 2", "value", 0),
        ("CASES = [approx(2, abs=0.01)]\nassert f(1) == expected", "value", 0.01),
        ("assert abs(f(1) - 2) < 1e-3", "value", 0.001),
        ("assert round(f(1), 2) == 2", "value", 0.01),
        ("self.assertAlmostEqual(f(1), 2, places=3)", "value", 0.001),
    ],
)
def test_exact_assertion(source, equality, tolerance):
    assert find_check(source) == (equality, pytest.approx(tolerance, abs=1e-5))


@pytest.mark.parametrize(
    "source",
    [
        "assert sorted(f(1)) == [2]",
        "assert f(1) in (2, 3)",
        "assert f(1) == 2 or f(1) == 3",
        "assert f(1).lower() == 'a'",
        "assert len(f(1)) == 2",
        "assert f(1) == ANY",
        "assert f(1) == approx(2, abs=TOLERANCE)",
        "assert f(1) == approx(200, abs=5)",
        "self.assertCountEqual(f(1), [2])",
        "def check(a): assert a[0] > 1\ncheck(f(1))",
        "a, _ = f(1)\nassert a == 1",
        "check_all(f)",
    ],
)
def test_one_inexact_assertion_excludes_the_function(source):
    assert find_check(f"assert f(0) == 0\n{source}") is None


@pytest.mark.parametrize("source", ["assert f(g(1)) == 1", "assert f(1) == f(2)", "f(1)"])
def test_comparison_with_the_solution_itself_specifies_nothing(source):
    assert find_check(source) is None


@pytest.mark.parametrize(
    ("cases", "is_legal"),
    [
        (
            [([1, 4, 6, 9, 12], 3), ([2, 3, 7], 0), ([5, 8, 9, 11], 1)],
            lambda items, index: items == sorted({*items}) and 0 <= index < len(items),
        ),
        (
            [([3, 1, 2, 8], [4, 4, 6, 1]), ([9, 7, 5], [1, 2, 8])],
            lambda left, right: len(left) == len(right) and min(left + right) > 0,
        ),
        (
            [([[1, 2, 3], [6, 5, 4]],), ([[7, 2], [0, 9], [4, 4]],)],
            lambda rows: len({*map(len, rows)}) == 1 and len(rows[0]) > 0,
        ),
        (
            [({"a": ["b", "c"], "b": ["c"], "c": []}, "a"), ({"x": ["y"], "y": ["x"]}, "y")],
            lambda graph, start: {start}.union(*graph.values()) <= graph.keys(),
        ),
        (
            [([(1, 5), (7, 9), (2, 3)],), ([(4, 8), (0, 6)],)],
            lambda intervals: all(start < stop for start, stop in intervals),
        ),
        (
            [("2020-01-31",), ("1999-12-05",), ("2004-07-19",)],
            lambda date: len(date) == 10 and 1 <= int(date[5:7]) <= 12,
        ),
    ],
)
def test_variations_are_legal_and_deterministic(cases, is_legal):
    inputs = generate_inputs(InputDomain(cases), Random(0), 600)
    assert len(inputs) > len(cases)
    assert [case for case in inputs if not is_legal(*case)] == []
    assert inputs == generate_inputs(InputDomain(cases), Random(0), 600)


@pytest.mark.parametrize(
    ("case", "is_secret"),
    [
        (([31, 41, 59, 26, 53], 2), True),
        (([31, 41, 59, 26, 53], 4), True),
        (([31, 41, 59, 27, 53], 1), True),
        (([31, 41, 59, 26], 1), True),
        (([53, 26, 41, 59, 31], 1), True),
        ((["correcthorsebatterx"],), True),
        (([31, 41], 2), False),
        (([10, 20, 30, 31, 41], 2), False),
        ((1900,), False),
    ],
)
def test_graded_input_and_its_variations_are_secret(case, is_secret):
    graded = GradedInputs([([31, 41, 59, 26, 53], 2), (["correcthorsebattery", "x"],), (1900,)])
    assert graded.is_revealed_by(case) == is_secret


def test_row_of_a_hidden_file_is_secret():
    rows = [("Ada Sample", 93000), ("Bo Invented", 41000), ("Cy Madeup", 57000)]
    assert GradedInputs([(rows,)], hides_records=True).is_revealed_by((rows[:1],))
