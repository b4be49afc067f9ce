"""The feedback from grading: counterexamples, matched mistakes and static checks."""

import pytest
from feedback.small_course import CORRECT_SOLUTION, STUB, modify_solution, write_course
from helpers import to_bytes, write_files

from grader.course.layout import to_module_name
from grader.course.model import load_course
from grader.engine.engine import Engine
from grader.feedback.client import GradeRequest, grade_submissions, prepare_feedback
from grader.feedback.tasks import GradeTask
from grader.results.messages import format_summary_lines

RETURN_SUM = "return sum(numbers)"
BOX_CLASS = "class Box:\n    def volume(self):\n        return 1\n"
AREA_FUNCTION = "def area(width, height):\n    return width * height\n"


def replace_total_body(body):
    return modify_solution(RETURN_SUM, body)


STATS_SOLUTIONS = {
    "correct": CORRECT_SOLUTION,
    "floor": modify_solution(" / ", " // "),
    "empty": replace_total_body(RETURN_SUM + " if numbers else 1"),
    "always one": replace_total_body("return 1"),
    "both wrong": modify_solution(" / ", " // ").replace(RETURN_SUM, "return sum(numbers[1:])"),
    "crashes": replace_total_body("return numbers[0] + sum(numbers[1:])"),
    "no error": modify_solution('raise ValueError("no numbers")', "return 0"),
    "sorts": replace_total_body("numbers.sort()\n    " + RETURN_SUM),
    "remembers": modify_solution(
        f"(numbers):\n    {RETURN_SUM}",
        "(numbers, all=[]):\n    all += numbers\n    return sum(all)",
    ),
    "infinite loop": replace_total_body(
        "while 424242 not in numbers and len(numbers) == 2: pass\n    " + RETURN_SUM
    ),
    "generator": replace_total_body("return (n for n in numbers)"),
    "leaks inputs": "SEEN = []\n"
    + replace_total_body("SEEN.append(numbers)\n    raise KeyError(SEEN)"),
    "wrong on a secret": replace_total_body(
        "assert 424242 not in numbers, numbers\n    " + RETURN_SUM
    ),
    "exits": replace_total_body("import os\n    return sum(numbers) if numbers else os._exit(0)"),
    "escape sequence": replace_total_body("raise OSError('\\x1b[2J' * 999)"),
    "stub": STUB,
    "half implemented": replace_total_body(RETURN_SUM + " + 1").split("def mean")[0]
    + "def mean(numbers): ...",
    "stub below": CORRECT_SOLUTION + STUB,
    "return in docstring": replace_total_body('"""It must\n    return the sum."""'),
    "ends in a print": replace_total_body("return print(sum(numbers))"),
    "swapped": CORRECT_SOLUTION.replace("numbers, empty=None", "empty, numbers=None"),
    "renamed default": CORRECT_SOLUTION.replace("empty", "otherwise"),
}
PLAIN_SOLUTIONS = {
    "prints": AREA_FUNCTION.replace("return width * height", "print(width * height)") + BOX_CLASS,
    "returns a print": AREA_FUNCTION.replace("width * height", "print(width * height)") + BOX_CLASS,
    "no return": AREA_FUNCTION.replace("return ", "result = ") + BOX_CLASS,
    "returns None": AREA_FUNCTION.replace("return ", "result = ") + "    return None\n" + BOX_CLASS,
    "misspelt": AREA_FUNCTION.replace("area", "aera") + BOX_CLASS,
    "one parameter": "def area(size):\n    return size\n" + BOX_CLASS,
    "indented": BOX_CLASS + "    def area(width, height):\n        return 1\n",
    "no colon": BOX_CLASS + AREA_FUNCTION.replace(":", ""),
    "no-break space": BOX_CLASS + AREA_FUNCTION.replace("return ", "return\N{NO-BREAK SPACE}"),
    "no self": AREA_FUNCTION + BOX_CLASS.replace("self", ""),
    "misspelt method": AREA_FUNCTION + BOX_CLASS.replace("volume", "volum"),
    "wrong value": "def area(w, h, unit=1):\n    print(w)\n    return w + h\n" + BOX_CLASS,
}
SUBMISSIONS = {
    **{key: {"stats.py": source} for key, source in STATS_SOLUTIONS.items()},
    **{key: {"plain.py": source} for key, source in PLAIN_SOLUTIONS.items()},
    "lowest": {"peak.py": "def peak(numbers):\n    return numbers.index(min(numbers))\n"},
    "imports": {
        "stats.py": STATS_SOLUTIONS["always one"],
        "plain.py": "from stats import total\ndef area(w, h):\n    return total([w] * h)\n"
        + BOX_CLASS,
    },
}


def grade_selected_submissions(engine, keys):
    """Return the result for the last file of each of SUBMISSIONS that `keys` selects."""

    def create_request(key):
        files = {name: to_bytes(source) for name, source in SUBMISSIONS[key].items()}
        return GradeRequest(key, files, [to_module_name(name) for name in files])

    results = dict(grade_submissions(engine, map(create_request, keys)))
    return {key: [*by_name.values()][-1] for key, by_name in results.items()}


@pytest.fixture(scope="module")
def result_sets(tmp_path_factory):
    """A few results from before `prepare_feedback`, and all results from after it."""
    root = write_course(tmp_path_factory.mktemp("course"))
    write_files(root, {"solutions/stats/exercise.yaml": "limits: {seconds: 0.2}"})
    course = load_course(root)
    with Engine(course, job_count=2) as engine:
        engine.prepare_exercises(course.select_exercises(()))
        on_demand = grade_selected_submissions(
            engine, ["floor", "lowest", "sorts", "remembers", "imports"]
        )
        prepare_feedback(engine, course.select_exercises(()))
        return on_demand, grade_selected_submissions(engine, SUBMISSIONS)


@pytest.fixture
def results(result_sets):
    _, prepared = result_sets
    return prepared


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("empty", "total([]) gave 1, expected 0."),
        ("floor", "mean([0, 1]) gave 0, expected 0.5."),
        (
            "crashes",
            "total([]) raised IndexError at stats.py, line 2: list index out of range. "
            "It should give 0.",
        ),
        ("no error", "mean([]) gave 0. It should raise ValueError."),
        (
            "sorts",
            "total([1, 0]) changed its arguments to ([0, 1]). It should leave them as they were.",
        ),
        ("infinite loop", "total([0, 0]) ran for too long at stats.py, line 2. It should give 0."),
        ("exits", "total([]) ended its process. It should give 0."),
        ("generator", "total([]) gave <generator object>, expected 0."),
        ("lowest", "peak([0, 1]) gave 0, expected 1 (or an answer as good)."),
    ],
)
def test_first_line_is_smallest_counterexample(results, key, expected):
    assert format_summary_lines(results[key])[0] == expected


def test_correct_solution_gets_no_feedback(results):
    assert results["correct"].score == 10
    assert format_summary_lines(results["correct"]) == []


def test_on_demand_practice_equals_prepared_practice(result_sets):
    on_demand, prepared = result_sets
    assert on_demand == {key: prepared[key] for key in on_demand}


def test_state_between_calls_gives_reproducible_two_call_example(results):
    result = results["remembers"]
    first_call, second_call = result.example.call.split("; ")
    fresh_globals, used_globals = {}, {}
    exec(STATS_SOLUTIONS["remembers"], fresh_globals)
    exec(f"{STATS_SOLUTIONS['remembers']}\n{first_call}", used_globals)
    assert repr(eval(second_call, fresh_globals)) == result.example.expected
    assert repr(eval(second_call, used_globals)) == result.example.actual != result.example.expected
    assert result.mistake == "remembers"


def test_matched_mistake_gives_advice_and_cards(results):
    assert results["floor"].mistake == "floor"
    assert format_summary_lines(results["floor"])[1:] == [
        "Use / and not //.",
        "To go over this, run `grader cards --card division`.",
    ]


def test_same_counterexample_is_not_enough_to_match_mistake(results):
    assert results["always one"].example == results["empty"].example
    assert (results["always one"].mistake, results["empty"].mistake) == (None, "empty_is_one")


def test_first_wrong_function_is_reported_first(results):
    assert results["both wrong"].example.call.startswith("total(")
    assert format_summary_lines(results["half implemented"]) == [
        "total([]) gave 1, expected 0.",
        "Your code raised TypeError in 1 test.",
        "Also not written yet: mean.",
    ]


def test_failing_imported_file_is_reported_first(results):
    assert format_summary_lines(results["imports"])[0].startswith(
        "plain.py imports stats.py, which"
    )


def test_feedback_contains_no_graded_input(results):
    assert (
        results["leaks inputs"].example.actual
        == "raised KeyError at stats.py, line 4: the key [[]] was not found"
    )
    assert results["wrong on a secret"].example is None
    assert "test_a_secret" in format_summary_lines(results["wrong on a secret"])[-1]
    assert "424242" not in repr(results)
    assert "31337" not in repr(results)


def test_exception_message_is_truncated_and_escaped(results):
    actual = results["escape sequence"].example.actual
    assert "\\x1b[2J" in actual
    assert "\x1b" not in actual
    assert len(actual) < 500


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("prints", "area (plain.py, line 1) prints, but returns nothing."),
        ("returns a print", "prints, but returns nothing."),
        ("no return", "area (plain.py, line 1) returns nothing."),
        ("misspelt", "Line 1 defines aera: rename that to area."),
        ("one parameter", "takes (size), but the tests call it as area(width, height)."),
        ("indented", "Its def, on line 4, is indented inside something else."),
        ("no colon", "plain.py, line 4"),
        ("no colon", "Python cannot read `def area(width, height)`."),
        ("no-break space", "pasted text can hold odd spaces"),
        ("no self", "takes (), but the tests call it as volume(self)."),
        ("misspelt method", "Line 4 defines Box.volum: rename that to Box.volume."),
        ("stub", "total (stats.py, line 1) is not written yet."),
        ("returns None", "area (plain.py, line 1) returns nothing."),
        ("stub below", "total (stats.py, line 11) is not written yet."),
        ("return in docstring", "total (stats.py, line 1) is not written yet."),
        ("ends in a print", "total (stats.py, line 1) prints, but returns nothing."),
        ("swapped", "takes (empty, numbers=None), but the tests call it as"),
        ("renamed default", "the tests call it as mean(numbers, empty=None)."),
    ],
)
def test_static_check_explains_beginner_error(results, key, expected):
    assert expected in format_summary_lines(results[key])[0]


def test_debug_prints_and_renamed_parameters_give_no_diagnostic(results):
    assert format_summary_lines(results["wrong value"]) == ["Not passed: test_area."]


@pytest.mark.parametrize("mistake_source", ["def total(:", '"""Advice."""\nreturn'])
def test_broken_mistake_file_does_not_change_score(tmp_path, mistake_source):
    root = write_course(tmp_path)
    write_files(root, {"solutions/stats/mistakes/broken.py": mistake_source})
    course = load_course(root)
    files = {"stats.py": STATS_SOLUTIONS["floor"].encode()}
    with Engine(course) as engine:
        engine.prepare_exercises(course.select_exercises(["stats"]))
        prepare_feedback(engine, course.select_exercises(["stats"]))
        result = engine.run_task(GradeTask("stats", files))
        without_feedback = engine.run_task(GradeTask("stats", files, with_feedback=False))
    assert (result.status, result.score, result.tests) == ("failed", 7.5, without_feedback.tests)
    assert result.example.call == "mean([0, 1])"
