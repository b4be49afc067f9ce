"""Outcomes that the boundary may have changed are checked against a same-process run."""

import pytest
from helpers import create_exercise_files, grade_class, run_grader, write_files

SAME_PROCESS = {"solutions/task/exercise.yaml": "isolation: same_process\nlimits: {seconds: 0.3}"}
DOUBLE = "def f(x): return 2 * x\n"
# The caller's frame belongs to the test only if both share a process.
NEEDS_ONE_PROCESS = """
    import sys
    def is_called_by_test(): return sys._getframe(2).f_code.co_name.startswith("test_")
"""


def grade(root, reference, suite, solutions, extra_files=None):
    files = create_exercise_files("task", reference, suite) | (extra_files or {})
    students = {key: {"task.py": source} for key, source in solutions.items()}
    results = grade_class(write_files(root, files), students)
    return {key: result["task"] for key, result in results.items()}


def get_scores(results):
    return {key: result.score for key, result in results.items()}


def test_each_row_of_the_confirmation_table(tmp_path):
    suite = """
        import random, task
        def test_it(): assert task.f(random.Random(1)) == 1
    """
    body = NEEDS_ONE_PROCESS + "    def f(rng): return {}\n"
    solutions = {
        "passes both": body.format("1"),
        "fails both": body.format("0"),
        "fails together": body.format("int(not is_called_by_test())"),
        "fails across": body.format("int(is_called_by_test())"),
    }
    results = grade(tmp_path, "def f(rng): return 1", suite, solutions)
    expected = {"passes both": 10, "fails both": 0, "fails together": 0, "fails across": None}
    assert get_scores(results) == expected
    message = results["fails across"].grader_problem
    assert "test_it fails" in message
    assert "isolation: same_process" in message
    assert "adjustments.csv" in message


def test_a_guard_failure_stays_and_a_faulty_eq_loses_a_test(tmp_path):
    suite = """
        from task import f
        def test_equal(): assert f(2) == 4
        def test_different(): assert f(2) != "text"
    """
    body = "class Value:\n    def __eq__(self, other): return {}\ndef f(x): return Value()"
    solutions = {"always": body.format("True"), "raises": body.format("other.size")}
    results = grade(tmp_path, DOUBLE, suite, solutions)
    assert get_scores(results) == {"always": 0, "raises": 0}


def test_a_comparison_that_did_not_end_the_test_does_not_hide_a_dispute(tmp_path):
    suite = """
        from task import Value
        def test_it(): assert Value() != "text" and Value().is_ready()
    """
    body = NEEDS_ONE_PROCESS + "    class Value:\n        def is_ready(self): return {}\n"
    plain = body.format("is_called_by_test()")
    solutions = {"plain": plain, "eq": plain + "        def __eq__(self, other): return False\n"}
    results = grade(tmp_path, body.format("True"), suite, solutions)
    assert [result.is_disputed for result in results.values()] == [True, True]


def test_a_forged_confirmation_earns_nothing_and_leaks_nothing(tmp_path):
    suite = "import random, task\ndef test_it(): assert task.f(random.Random(1)) == 'hush'"
    forger = """
        import os, sys
        if guest := sys.modules.get("grader.runner.same_process_guest"):
            text = open("test_task.py").read()
            guest.GuestSuite._create_report = lambda *_: {"status": STATUS, "explanation": text,
                "exception_name": text, "file": text}
        def f(rng): return 0
    """
    solutions = {status: forger.replace("STATUS", repr(status)) for status in ("passed", "failed")}
    results = grade(tmp_path, "def f(rng): return 'hush'", suite, solutions)
    assert get_scores(results) == {"passed": None, "failed": 0}
    assert "hush" not in repr(results)


@pytest.mark.parametrize("read_time", ["test", "collection"])
def test_a_failure_that_cannot_be_confirmed_gets_no_mark(tmp_path, read_time):
    (tmp_path / "outside.txt").write_text("1")
    suite = f"""
        import random, task
        def read_expected(): return open({str(tmp_path / "outside.txt")!r}).read()
        {"read_expected()" if read_time == "collection" else ""}
        def test_it(): assert task.f(random.Random(1)) == read_expected()
    """
    solutions = {
        "right": "def f(rng): return '1'",
        "wrong": "def f(rng): return '2'",
        "raises": "def f(rng): raise NotImplementedError",
    }
    results = grade(tmp_path / "course", solutions["right"], suite, solutions)
    expected = {"right": 10, "wrong": None, "raises": 0 if read_time == "test" else None}
    assert get_scores(results) == expected
    assert "test_it fails" in results["wrong"].grader_problem
    assert "suite reads to solutions/task" in results["wrong"].grader_problem


def test_a_wrong_class_is_marked_although_the_suite_cannot_run_in_one_process(tmp_path):
    (tmp_path / "outside.txt").write_text("1")
    suite = f"""
        from task import Box
        def test_it(): assert Box().get() == open({str(tmp_path / "outside.txt")!r}).read()
    """
    solutions = {n: f"class Box:\n    def get(self): return '{n}'" for n in (1, 2)}
    assert get_scores(grade(tmp_path / "course", solutions[1], suite, solutions)) == {1: 10, 2: 0}


def test_a_solution_that_ends_the_confirmation_run_keeps_its_failure(tmp_path):
    suite = "import random, task\ndef test_it(): assert task.f(random.Random(1)) == 1"
    saboteur = """
        import os, sys
        if guest := sys.modules.get("grader.runner.same_process_guest"):
            guest.GuestSuite.METHOD = lambda *_: os._exit(0)
        def f(rng): return 0
    """
    methods = "describe_collection", "run_test"
    solutions = {method: saboteur.replace("METHOD", method) for method in methods}
    results = grade(tmp_path, "def f(rng): return 1", suite, solutions)
    assert get_scores(results) == dict.fromkeys(methods, 0)


def test_earlier_tests_run_before_a_confirmed_one(tmp_path):
    suite = """
        import random, task
        def test_add(): task.add(1)
        def test_get(): assert task.get(random.Random(1)) == [1]
    """
    solution = "items = []\nadd = items.append\ndef get(rng): return items"
    wrong = "def add(x): pass\ndef get(rng): return []"
    results = grade(tmp_path, solution, suite, {"right": solution, "wrong": wrong})
    assert get_scores(results) == {"right": 10, "wrong": 5}


def test_same_process_grades_with_limits_weights_fixtures_and_comparisons(tmp_path):
    suite = """
        import pytest
        from grader.plugin import compare, weight
        from task import f, g
        @weight(2)
        def test_frame(request, two): assert f(two) == 4 and request
        def test_other(): assert g() == open("data.txt").read()
        test_generated = compare("f", lambda rng: (rng.randint(5, 9),))
        @pytest.mark.skip
        def test_skipped(): pass
    """
    reference = DOUBLE + "def g(): return 'x'\n"
    solutions = {
        "right": reference,
        "no g": DOUBLE,
        "loops": "def f(x):\n    while x == 2: pass\n    return 2 * x\ndef g(): return 'x'",
        "raises": DOUBLE + "def g(): return {}['hush']",
        "demo": reference + "while True: pass",
        "unparsed": "def f(:",
        "reads": DOUBLE + "def g(): return 'x' if open(REFERENCE) else ''",
    }
    reference_path = repr(str(tmp_path / "solutions/task/task.py"))
    solutions["reads"] = solutions["reads"].replace("REFERENCE", reference_path)
    files = SAME_PROCESS | {
        "solutions/task/data.txt": "x",
        "solutions/conftest.py": "import pytest\n@pytest.fixture\ndef two(): return 2",
    }
    results = grade(tmp_path, reference, suite, solutions, files)
    assert get_scores(results) == {
        "right": 10,
        "no g": 7.5,
        "loops": 5,
        "raises": 7.5,
        "demo": 10,
        "unparsed": 0,
        "reads": 7.5,
    }
    assert results["loops"].tests[0].status == "timeout"
    assert results["unparsed"].status == "error"
    failed_test = results["raises"].tests[1]
    assert (failed_test.exception_name, failed_test.line) == ("KeyError", 2)
    assert "hush" not in repr(results["raises"])


@pytest.mark.parametrize("settings", [{}, SAME_PROCESS])
def test_verify_names_same_process_as_the_repair(tmp_path, settings):
    suite = "import task\ndef test_it(): assert task.f()"
    reference = NEEDS_ONE_PROCESS + "    def f(): return is_called_by_test()\n"
    files = create_exercise_files("task", reference, suite, "def f():\n    pass\n") | settings
    process = run_grader("verify", cwd=write_files(tmp_path, files))
    assert process.returncode == (0 if settings else 1), process.stdout
    assert ("isolation: same_process" in " ".join(process.stdout.split())) == (not settings)


def test_a_module_named_like_a_helper_cannot_avoid_the_confirmation(tmp_path):
    suite = """
        import random, task, tools
        def test_it(): assert task.f(random.Random(1)) == tools.EXPECTED
    """
    files = create_exercise_files("task", "def f(rng): return 1", suite)
    course = write_files(tmp_path, files | {"solutions/task/tools.py": "EXPECTED = 1"})
    solution = {"task.py": "import tools\ndef f(rng): return 1", "tools.py": ""}
    result = grade_class(course, {"student": solution})["student"]["task"]
    assert result.score is None
    assert "tools.py. Rename" in result.grader_problem
