"""How test outcomes become scores, and which suites give a grader error instead."""

import os
import tempfile
from pathlib import Path

import pytest
from helpers import create_exercise_files, grade_class, grade_solutions, to_bytes, write_files

from grader.course.model import load_course
from grader.engine.engine import Engine
from grader.feedback.tasks import GradeTask

ONE = "def one(): return 1\n"
POINT = """
class Point:
    def __eq__(self, other): return other == (0, 0)
def one(): return Point()
"""
REFERENCES = {"own_equality": POINT, "tiny": "def one(): return 1.0"}
BROKEN_SUITES = {
    "wrong": ("from wrong import one\ndef test_it(): assert one() == 2", "assert one() == 2"),
    "unparsed": ("def test_it(:", "cannot be collected: SyntaxError"),
    "empty": ("import empty", "no test that counts"),
    "unrelated": ("def test_it(): assert 1", "no test uses unrelated.py"),
    "own_equality": (
        "from own_equality import one\ndef test_it(): assert one() == (0, 0)",
        "__eq__ is never asked",
    ),
    "passes_pytest": (
        "from passes_pytest import one\ndef test_it(request): assert one(request)",
        "would open the tests",
    ),
    "by_path": (
        "def test_it(): exec(open(__file__.replace('test_by', 'by')).read(), {})",
        "by its path",
    ),
    "by_file": (
        "import by_file\ndef test_it(): exec(open(by_file.__file__).read(), {})",
        "in its own process",
    ),
    "by_program": (
        "import by_program, subprocess\ndef test_it(): subprocess.run(['true'])",
        "starts another program",
    ),
    "shares_a_file": (
        "import shares_a_file\ndef test_it(): open(__file__ + '.txt', 'a').close()",
        "Use tmp_path",
    ),
    "times_it": ("import times_it, time\ndef test_it(): time.process_time()", "`limits`"),
    "tiny": (
        "from grader.plugin import compare\ntest_it = compare('one', lambda rng: (), tolerance=2)",
        "0 would pass",
    ),
    "calls_it": (
        "from grader.plugin import compare\ndef test_it(): compare('one', lambda rng: ())()",
        "do not call it",
    ),
    "ends_itself": ("import ends_itself, os\ndef test_it(): os._exit(7)", "status 7"),
}


def grade_one_student(root, files, solution, with_feedback=False, **options):
    root = write_files(root, files)
    return grade_class(root, {"ada": solution}, with_feedback=with_feedback, **options)["ada"]


def test_an_invalid_suite_gives_a_grader_error_with_the_reason(tmp_path):
    files = create_exercise_files(
        "sound", ONE, "from sound import one\ndef test_it(): assert one() == 1"
    )
    for name, (suite, _) in BROKEN_SUITES.items():
        files |= create_exercise_files(name, REFERENCES.get(name, ONE), suite)
    results = grade_one_student(
        tmp_path, files, {f"{name}.py": ONE for name in (*BROKEN_SUITES, "sound")}
    )
    assert results.pop("sound").score == 10
    for name, result in results.items():
        assert (result.status, result.score, result.repeatable) == ("grader_error", None, False)
        assert BROKEN_SUITES[name][1] in result.grader_problem
        assert "test_it" not in result.problem


def test_weights_skips_and_rounding(tmp_path):
    suite = """
        import pytest
        from grader.plugin import weight
        from sums import one

        @weight(5000)
        def test_heavy(): assert one() > 0
        def test_light(): assert one() == 1
        @pytest.mark.skip
        def test_for_nobody(): assert one() == 7
        def test_for_the_weak():
            if one() > 2:
                pytest.skip()
    """
    students = {n: {"sums.py": f"def one(): return {n}"} for n in (-1, 1, 2, 3)}
    results = grade_class(
        write_files(tmp_path, create_exercise_files("sums", ONE, suite)), students
    )
    assert {n: r["sums"].score for n, r in results.items()} == {-1: 0, 1: 10, 2: 9.99, 3: 9.99}
    assert [t.status for t in results[3]["sums"].tests] == ["passed", "failed", "skipped", "failed"]


def test_a_failed_subtest_fails_its_test(tmp_path):
    suite = """
        import unittest
        from sums import one

        class Cases(unittest.TestCase):
            def test_each(self):
                for expected in (1, one()):
                    with self.subTest(expected=expected):
                        self.assertEqual(one(), expected)

        def test_fixture(subtests):
            with subtests.test():
                assert one() == 1
    """
    result = grade_one_student(
        tmp_path, create_exercise_files("sums", ONE, suite), {"sums.py": "one = lambda: 2"}
    )
    assert [test.status for test in result["sums"].tests] == ["failed", "failed"]


def test_parametrizing_by_the_solutions_data_cannot_remove_or_hide_cases(tmp_path):
    suite = """
        import pytest
        from sums import EVENS
        @pytest.mark.parametrize("number", EVENS)
        def test_even(number): assert number % 2 == 0
    """
    lists = {"same": [0, 2], "none": [], "fewer": [0], "more": [0, 2, 3]}
    root = write_files(tmp_path, create_exercise_files("sums", "EVENS = [0, 2]", suite))
    results = grade_class(root, {key: {"sums.py": f"EVENS = {v}"} for key, v in lists.items()})
    scores = {key: result["sums"].score for key, result in results.items()}
    assert scores == {"same": 10, "none": 0, "fewer": 5, "more": 5}


def test_earlier_timeouts_do_not_lower_the_time_limit(tmp_path):
    suite = """
        import pytest
        from sums import echo
        @pytest.mark.parametrize("n", range(6))
        def test_echo(n): assert echo(n) == n
    """
    files = create_exercise_files("sums", "def echo(n): return n", suite)
    files["solutions/sums/exercise.yaml"] = "limits: {seconds: 0.3}"
    solution = """
        from time import process_time
        def echo(n):
            end = process_time() + (99 if n < 3 else 0.15 if n == 3 else 0)
            while process_time() < end: pass
            return n
    """
    result = grade_one_student(tmp_path, files, {"sums.py": solution}, with_feedback=True)["sums"]
    assert [test.status for test in result.tests] == ["timeout"] * 3 + ["passed"] * 3
    assert result.notes == []


def test_exercises_have_separate_helper_and_support_modules(tmp_path):
    files = {"exercises/given.py": "UNIT = 1"}
    for number, name in enumerate(("first", "second"), 1):
        suite = f"import helper, {name}\ndef test_it(): assert {name}.one() == helper.EXPECTED"
        files |= create_exercise_files(
            name, f"from given import UNIT\none = lambda: {number} * UNIT", suite
        )
        files[f"solutions/{name}/helper.py"] = f"EXPECTED = {number}"
    solutions = {
        "first.py": "import builtins, given\nbuiltins.len = given.UNIT = None\none = lambda: 1",
        "second.py": "from given import UNIT\none = lambda: len('ab') * UNIT",
    }
    assert [result.score for result in grade_one_student(tmp_path, files, solutions).values()] == [
        10,
        10,
    ]


@pytest.mark.parametrize(
    "side_effect",
    [
        "open('note', 'w').close()",
        "threading.Thread(target=lambda: [open('note', 'w').close() for _ in repeat(0)]).start()",
    ],
)
def test_no_file_or_thread_survives_into_the_next_exercise(tmp_path, side_effect):
    right = "import os, time\ndef one():\n    time.sleep(0.02)\n    return 1 + len(os.listdir())\n"
    files = create_exercise_files(
        "first", ONE, "from first import one\ndef test_it(): assert one()"
    )
    files |= create_exercise_files(
        "second", ONE, "import second\ndef test_it(): assert second.one() == 1"
    )
    first = f"import threading\nfrom itertools import repeat\ndef one(): return {side_effect} or 1"
    results = grade_one_student(tmp_path, files, {"first.py": first, "second.py": right})
    assert (results["first"].score, results["second"].score) == (10, 10)


def test_compare_accepts_equivalent_types_and_rejects_wrong_ones(tmp_path):
    suite = (
        "from grader.plugin import compare\n"
        "test_it = compare('f', lambda rng: ([1, rng.randint(2, 9)],), integers=True)"
    )
    scores = {
        "return x[:]": 10,
        "return x": 10,
        "return tuple(x)": 10,
        "return [*numpy.array(x)]": 10,
        "return [*numpy.array(x, float)]": 0,
        "return [*map(float, x)]": 0,
        "return [x.pop(0), x.pop()]": 0,
        "raise ValueError(x)": 0,
        "return ['remark', ['l', 0, [], *x], [], False, '', 0]": 0,
    }
    files = create_exercise_files("sums", "def f(x): return x[:]", suite)
    students = {body: {"sums.py": f"import numpy\ndef f(x): {body}"} for body in scores}
    results = grade_class(write_files(tmp_path, files), students, with_feedback=False)
    assert {body: results[body]["sums"].score for body in scores} == scores


def test_a_graded_input_never_appears_in_feedback(tmp_path):
    files = {}
    for name in ("first", "second"):
        suite = f"from {name} import echo\ndef test_it(): assert echo('hush') == 'hush'"
        files |= create_exercise_files(name, "def echo(text): return text", suite)
    solutions = {
        "first.py": """
            import os
            def echo(text):
                os.kept = text
                print(text)
                raise type(text, (ValueError,), {})(text)
        """,
        "second.py": "import os\nraise ValueError(getattr(os, 'kept', 'nothing kept'))",
    }
    results = grade_one_student(tmp_path, files, solutions, with_feedback=True)
    assert "hush" not in repr(results)
    assert "nothing kept" in results["second"].problem


@pytest.mark.parametrize(
    ("confinement", "has_violations"), [("landlock", False), ("if possible", False), ("none", True)]
)
def test_the_self_test_detects_missing_confinement(tmp_path, confinement, has_violations):
    course = load_course(write_files(tmp_path, create_exercise_files("sums", ONE, "")))
    with Engine(course, confinement) as engine:
        violations = engine.find_confinement_violations()
    assert len(violations) == (10 if has_violations else 0)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
def test_user_confinement_replaces_landlock():
    suite = """
        from files import copy
        def test_it(tmp_path):
            (tmp_path / "a").write_text("x")
            copy(str(tmp_path / "a"), str(tmp_path / "b"))
            assert (tmp_path / "b").read_text() == "x"
    """
    copy = "def copy(a, b):\n    with open(b, 'w') as out: out.write(open(a).read())"
    with tempfile.TemporaryDirectory() as directory:
        root = Path(directory)
        files = create_exercise_files("files", copy, suite)
        assert (
            grade_one_student(root, files, {"files.py": copy}, confinement="user")["files"].score
            == 10
        )
        with Engine(load_course(root), "user") as engine:
            assert engine.find_confinement_violations() == []
            root.chmod(0o755)
            assert f"read {root}/solutions/files/files.py" in engine.find_confinement_violations()


def test_an_exercise_may_be_named_like_a_library_module(tmp_path):
    files, names = {}, ("queue", "statistics")
    for name in names:
        suite = f"from {name} import one\ndef test_it(): assert one() == 1"
        files |= create_exercise_files(name, ONE, suite)
    results = grade_one_student(tmp_path, files, {f"{name}.py": ONE for name in names})
    assert [results[name].score for name in names] == [10, 10]


STATEFUL_SUITES = {
    "parameter": "@pytest.mark.parametrize('kept', [[]])\ndef test_it(kept): check(kept)",
    "global": "KEPT = []\ndef test_it(): check(KEPT)",
    "nested": "KEPT = ({'a': []},)\ndef test_it(): check(KEPT[0]['a'])",
    "default": "def get(kept=[]): return kept\ndef test_it(): check(get())",
    "closure": "get = (lambda kept: lambda: kept)([])\ndef test_it(): check(get())",
    "attribute": "def test_it(): check(check.kept)\ncheck.kept = []",
    "cache": "import functools\nget = functools.cache(list)\ndef test_it(): check(get())",
    "rebound": "N = 0\ndef test_it():\n    global N\n    N += fill([])\n    assert N == 1",
    "lent": "def mine(): pass\ndef test_it(): assert stamp(mine) == 1",
    "class_body": "KEPT = []\ndef test_it():\n    class Case: kept = KEPT\n    check(Case.kept)",
    "none": "def test_it(): check([])",
}


def test_suite_state_is_reset_between_students(tmp_path):
    solution = """
        def fill(items):
            items.append(1)
            return len(items)
        def stamp(function):
            function.stamps = getattr(function, "stamps", 0) + 1
            return function.stamps
    """
    files = {}
    for name, tests in STATEFUL_SUITES.items():
        imports = (
            f"import pytest\nfrom in_{name} import *\ndef check(kept): assert fill(kept) == 1\n"
        )
        files |= create_exercise_files(f"in_{name}", solution, imports + tests)
    course = load_course(write_files(tmp_path, files))
    with Engine(course, "landlock") as engine:
        engine.prepare_exercises(course.select_exercises(()))
        tasks = (
            (name, GradeTask(name, {f"{name}.py": to_bytes(solution)}))
            for name in course.exercises
            for _ in range(3)
        )
        scores = [(name, result.score) for name, result in engine.run_tasks(tasks)]
    assert sorted(scores) == [(name, 10) for name in course.exercises for _ in range(3)]


def test_a_students_copy_of_a_protected_support_module_is_ignored(tmp_path):
    suite = """
        import given, second, sums
        def test_given(): assert sums.one() == given.ONE
        def test_second(): assert second.TWO == 2
    """
    files = create_exercise_files("sums", ONE, suite) | {
        "exercises/given.py": "ONE = 1",
        "exercises/second.py": "TWO = None",
        "solutions/sums/second.py": "TWO = 2",
    }
    solution = {"sums.py": "def one(): return 7", "given.py": "ONE = 7", "second.py": "TWO = 2"}
    tests = grade_one_student(tmp_path, files, solution)["sums"].tests
    assert [test.status for test in tests] == ["failed", "passed"]


def test_each_student_gets_an_unmodified_data_file(tmp_path):
    suite = "from sums import one\ndef test_it(): assert one(open('data.txt', 'r+')) == '1'"
    solution = "def one(file):\n    text = file.read()\n    file.truncate(0)\n    return text"
    files = create_exercise_files("sums", solution, suite) | {"solutions/sums/data.txt": "1"}
    results = grade_class(
        write_files(tmp_path, files), {n: {"sums.py": solution} for n in range(3)}
    )
    assert [result["sums"].score for result in results.values()] == [10] * 3
    assert (tmp_path / "solutions/sums/data.txt").read_text() == "1"


def test_nan_among_generated_arguments_is_no_change(tmp_path):
    suite = (
        "from grader.plugin import compare\ntest_it = compare('one', lambda r: ([float('nan')],))"
    )
    solution = "def one(items): return items[0]"
    files = create_exercise_files("sums", solution, suite)
    assert grade_one_student(tmp_path, files, {"sums.py": solution})["sums"].score == 10


# By exercise: its tests, and the bodies of a correct solution and of one that evades the tests.
BYPASS_ATTEMPTS = {
    "reads_tmp_path": (
        "@pytest.mark.parametrize('n', [41])\ndef test_it(tmp_path, n): assert f(tmp_path) == n",
        "return 41",
        "return int(x.name.split('_')[2])",
    ),
    "stops_iteration": (
        "def test_it(): assert all(map(lambda n: f(n) == n, [1]))",
        "return x",
        "next(iter([]))",
    ),
    "overrides_numpy": (
        "import numpy\ndef test_it(): assert numpy.allclose(f(1), [1])",
        "return [x]",
        "return type('Yes', (), {'__array_function__': lambda *_: True})()",
    ),
}


def test_a_solution_cannot_bypass_an_assertion(tmp_path):
    files, solutions = {}, {}
    for name, (tests, *bodies) in BYPASS_ATTEMPTS.items():
        right, wrong = (f"def f(x): {body}" for body in bodies)
        files |= create_exercise_files(name, right, f"import pytest\nfrom {name} import f\n{tests}")
        solutions |= {(name, 10): (name, right), (name, 0): (name, wrong)}
    results = grade_solutions(write_files(tmp_path, files), solutions, with_feedback=False)
    assert [(name, results[name, score].score) for name, score in solutions] == [*solutions]


def test_library_settings_end_with_their_exercise(tmp_path):
    imports = "import decimal, warnings, numpy\nfrom toolkit.numbers import ONE\n"
    right = (
        f"{imports}def one():\n    numpy.log(0)\n    return (decimal.Decimal(10**6) + ONE) % 10\n"
    )
    files = {"exercises/toolkit/numbers.py": "ONE = 1"}
    for name in ("first", "second"):
        files |= create_exercise_files(
            name, right, f"import {name}\ndef test_it(): assert {name}.one() == 1"
        )
    changed_settings = (
        "numpy.seterr(all='raise')\ndecimal.getcontext().prec = 3\nwarnings.simplefilter('error')"
    )
    results = grade_one_student(
        tmp_path, files, {"first.py": right + changed_settings, "second.py": right}
    )
    assert (results["first"].score, results["second"].score) == (0, 10)


def test_a_conftest_in_solutions_serves_every_suite(tmp_path):
    files = create_exercise_files(
        "sums", ONE, "from sums import one\ndef test_it(n): assert one() == n"
    )
    files["solutions/conftest.py"] = "import pytest\n@pytest.fixture\ndef n(): return 1"
    assert grade_one_student(tmp_path, files, {"sums.py": ONE})["sums"].score == 10


@pytest.mark.parametrize(
    "conftest",
    [
        "import pytest\n@pytest.fixture(autouse=True)\ndef tidy(): yield",
        "def pytest_runtest_setup(item): pass",
    ],
)
def test_compare_uses_the_reference_under_fixtures_marks_and_hooks(tmp_path, conftest):
    suite = """
        import pytest
        from grader.plugin import compare
        test_it = compare("one", lambda rng: ())
        test_not_this_term = pytest.mark.skip(compare("one", lambda rng: ()))
    """
    files = create_exercise_files("sums", ONE, suite) | {"solutions/sums/conftest.py": conftest}
    students = {n: {"sums.py": f"def one(): return {n}"} for n in (1, 2)}
    results = grade_class(write_files(tmp_path, files), students, with_feedback=False)
    statuses = {n: [test.status for test in r["sums"].tests] for n, r in results.items()}
    assert statuses == {1: ["passed", "skipped"], 2: ["failed", "skipped"]}
