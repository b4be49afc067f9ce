"""An answer that does no real work passes no hidden test of any bundled exercise.

The suites run in this process, since grading some 300 answers in the sandbox takes a minute.
"""

import runpy
import sys
from types import SimpleNamespace

import pytest
from course.direct_calls import call_function
from helpers import ROOT

from grader.comparison.model import ReferenceOutputs
from grader.course.model import load_course

EXERCISES = load_course(ROOT).exercises
CONSTANTS = [None, 0, 1, 0.5, "a", "b", "no", [], [0], [0, 1], {}, (0, 0), (0, 0, 0, 0), ([], [])]


def raise_value_error(*args, **kwargs):
    raise ValueError


TRIVIAL_FUNCTIONS = {
    **{f"return {value!r}": lambda *_, value=value, **__: value for value in CONSTANTS},
    **{f"return args[{i}]": lambda *args, i=i, **_: args[i] for i in (0, 1, 2, -1)},
    **{f"return [args[{i}]]": lambda *args, i=i, **_: [args[i]] for i in (0, 1)},
    **{f"return args[{i}][0]": lambda *args, i=i, **_: args[i][0] for i in (0, 1)},
    "raise ValueError": raise_value_error,
}


def find_passing_answers(test, reference, answers):
    """Return the keys of the `answers`, which are modules, that pass `test`."""
    if comparison := getattr(test, "levelcheck_comparison", None):
        cases = comparison.draw_graded_cases()
        outputs = ReferenceOutputs(cases, call_function(reference, comparison.function, cases))
        return [
            key
            for key, answer in answers.items()
            if not comparison.find_wrong_result(
                outputs, call_function(answer, comparison.function, cases)
            )
        ]
    marks = [mark for mark in getattr(test, "pytestmark", []) if mark.name == "parametrize"]
    passing_keys = []
    for key, answer in answers.items():
        test.__globals__.update(vars(answer))
        for arguments in marks[0].args[1] if marks else [()]:
            try:
                test(*arguments)
            except (Exception, pytest.fail.Exception):
                continue
            passing_keys.append(key)
    return list(dict.fromkeys(passing_keys))


@pytest.mark.parametrize("name", EXERCISES)
def test_only_the_reference_passes_each_hidden_test(name, monkeypatch):
    exercise = EXERCISES[name]
    functions = [key for key in runpy.run_path(str(exercise.stub_path)) if key[0] != "_"]
    namespace = runpy.run_path(str(exercise.reference_path))
    reference = SimpleNamespace(**{function: namespace[function] for function in functions})
    answers = {"reference": reference} | {
        key: SimpleNamespace(**dict.fromkeys(functions, function))
        for key, function in TRIVIAL_FUNCTIONS.items()
    }
    monkeypatch.setitem(sys.modules, name, reference)
    suite = runpy.run_path(str(exercise.find_hidden_tests()[0]))
    tests = {key: test for key, test in suite.items() if key.startswith("test_")}
    passing = {key: find_passing_answers(test, reference, answers) for key, test in tests.items()}
    assert passing == {key: ["reference"] for key in tests}
