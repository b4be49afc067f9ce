"""A test's outcome depends on neither other exercises nor the teacher's environment."""

import pytest
from helpers import create_exercise_files, grade_solutions, run_in_process, write_files

ONE = "def one(): return 1\n"
SUITE = "import NAME\ndef test_it(): assert NAME.one() == 1"
WRONG = "def one(): return 2"
# By case: the suite, solution and score of an exercise that runs just before one that uses math.pi.
INTERFERENCES = {
    "solution_changes_a_module": (SUITE, f"import math\nmath.pi = 3.14\n{ONE}", 10),
    "failed_test_leaves_a_patch": (
        """
        import math, NAME
        def test_it():
            original, math.pi = math.pi, 3
            assert NAME.one() == 1
            math.pi = original
        """,
        WRONG,
        0,
    ),
    "suite_patches_on_import": (f"import math\nmath.pi = 3\n{SUITE}", ONE, 10),
    "suite_exits_on_import": ("import os\nos._exit(7)", ONE, None),
    "worker_crashes": (
        "import os, NAME\ndef test_it(): NAME.one() == 1 or os._exit(7)",
        WRONG,
        None,
    ),
}
PI_SOLUTION = "import math\ndef one(): return math.pi / math.acos(-1)\n"
PI_SUITE = "import math, NAME\ndef test_it(): assert NAME.one() == 1 == math.pi / math.acos(-1)"
ENVIRONMENT_CHANGES = {
    "sets_variables": "monkeypatch.setenv('KEY', 'fake'); monkeypatch.setenv('HOME', 'fake')",
    "replaces_environ": "monkeypatch.setattr(os, 'environ', {**os.environ, 'KEY': 'fake'})",
    "patches_environ": "request.addfinalizer(patcher.stop); patcher.start()",
}
ENVIRONMENT_SUITE = """
    import os
    from unittest import mock
    from NAME import read_environment
    patcher = mock.patch.dict(os.environ, KEY="fake", clear=True)
    def test_changed(monkeypatch, request):
        {change}
        assert read_environment()["KEY"] == "fake"
        assert "secret" not in read_environment().values()
    def test_restored():
        assert "KEY" not in read_environment()
        assert os.path.isdir(read_environment()["HOME"])
        assert "secret" not in read_environment().values()
"""
HELPER_MODULES = ["grader_fakes", "pluggy_fakes", "_pytest_fakes"]


@pytest.fixture(scope="module")
def scores(tmp_path_factory):
    """The score of each exercise. One job grades them, in the order in which they are added."""
    files, solutions = {}, {}

    def add_exercise(name, reference, suite, solution=None):
        files.update(create_exercise_files(name, reference, suite.replace("NAME", name)))
        solutions[name] = name, solution or reference

    for name, (suite, solution, _) in INTERFERENCES.items():
        add_exercise(name, ONE, suite, solution)
        add_exercise(f"after_{name}", ONE, PI_SUITE, PI_SOLUTION)
    for name, change in ENVIRONMENT_CHANGES.items():
        reference = "import os\ndef read_environment(): return dict(os.environ)"
        add_exercise(name, reference, ENVIRONMENT_SUITE.format(change=change))
    for module in HELPER_MODULES:
        suite = f"import {module}, NAME\ndef test_it(): assert NAME.read({module}.Fake()) == 3"
        add_exercise(f"uses_{module}", "def read(sensor): return sensor.value", suite)
        files[f"solutions/uses_{module}/{module}.py"] = "class Fake:\n    value = 3"
    root = write_files(tmp_path_factory.mktemp("course"), files)
    with pytest.MonkeyPatch.context() as patch:
        for variable in ("KEY", "HOME", "OTHER"):
            patch.setenv(variable, "secret")
        results = grade_solutions(root, solutions, with_feedback=False)
    return {name: result.score for name, result in results.items()}


@pytest.mark.parametrize("name", INTERFERENCES)
def test_an_exercise_does_not_affect_the_next_one(scores, name):
    assert (scores[name], scores[f"after_{name}"]) == (INTERFERENCES[name][-1], 10)


@pytest.mark.parametrize("name", ENVIRONMENT_CHANGES)
def test_the_teachers_environment_never_reaches_the_solution(scores, name):
    assert scores[name] == 10


@pytest.mark.parametrize("module", HELPER_MODULES)
def test_a_helper_name_may_start_like_a_protected_package(scores, module):
    assert scores[f"uses_{module}"] == 10


def test_check_stops_at_the_first_timeout_and_shows_no_score(tmp_path):
    suite = "import sums\ndef test_a(): assert sums.one()\ndef test_b(): assert sums.one()"
    files = create_exercise_files("sums", ONE, suite, stub="def one():\n    while True: pass\n")
    files["solutions/sums/exercise.yaml"] = "limits: {seconds: 0.2}"
    output = run_in_process("check", "sums", cwd=write_files(tmp_path, files)).stdout
    assert "a hidden test timed out" in output
    assert "stopped at the first timeout" in output
    assert "points" not in output
