"""`show_test_messages` shows what the suite's author wrote, and nothing else."""

import pytest
from helpers import create_exercise_files, grade_class, run_in_process, write_files

from grader.course.author_messages import has_author_messages
from grader.course.exercise import load_exercise
from grader.results.messages import format_summary_lines

REFERENCE = "def double(x):\n    return 2 * x\n"
WRONG = "def double(x):\n    assert x != 9, 'SECRET'\n    return 0\n"
SUITE = r'''
    import unittest
    from unittest.mock import Mock
    import pytest
    from NAME import double

    def test_assert():
        """Doubles
        a number."""
        assert double(1) == 2, f"got {double(1)}\x1b[2J"
    def test_fail():
        if double(1) != 2:
            pytest.fail("too small" + "!" * 1000)
    def test_value():
        assert double(1) == 2, [1, 2]
    def test_bare():
        assert double(1) == 2
    def test_solution_assertion():
        assert double(9) == 18, "not reached"
    def test_library():
        mock = Mock()
        mock(double(1), "SECRET")
        mock.assert_called_with(2, "SECRET")
    def test_passed():
        """SECRET"""
        assert double(0) == 0, "SECRET"
    class Case(unittest.TestCase):
        def test_equal(self):
            """Lists."""
            self.assertEqual([double(1), "SECRET : a"], [2, "SECRET : a"], "a : b")
        def test_true(self):
            self.assertTrue(double(1), msg="is zero")
        def test_no_message(self):
            self.assertEqual([double(1), "SECRET"], [2, "SECRET"])
        def test_fail(self):
            double(1) or self.fail("failed")
'''
SETTINGS = {
    "shown": "show_test_messages: true",
    "shared": "show_test_messages: yes\nisolation: same_process",
    "absent": "points: 10",
    "hidden": "show_test_messages: false\nisolation: same_process",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = {}
    for name, settings in SETTINGS.items():
        files |= create_exercise_files(name, REFERENCE, SUITE.replace("NAME", name), WRONG)
        files[f"solutions/{name}/exercise.yaml"] = settings
    return write_files(tmp_path_factory.mktemp("course"), files)


@pytest.fixture(scope="module")
def results(course):
    return grade_class(course, {"ada": {f"{name}.py": WRONG for name in SETTINGS}})["ada"]


@pytest.mark.parametrize("name", ["shown", "shared"])
def test_only_the_authors_text_is_shown(results, name):
    tests = results[name].tests
    assert {t.name: (t.description, t.message) for t in tests if t.description or t.message} == {
        "test_assert": ("Doubles a number.", r"got 0\x1b[2J"),
        "test_fail": ("", "too small".ljust(297, "!") + "..."),
        "test_value": ("", "[1, 2]"),
        "Case::test_equal": ("Lists.", "a : b"),
        "Case::test_true": ("", "is zero"),
        "Case::test_fail": ("", "failed"),
    }
    assert "Case::test_equal: Lists. - a : b" in format_summary_lines(results[name])


@pytest.mark.parametrize("name", ["absent", "hidden"])
def test_nothing_is_shown_without_the_setting(results, name):
    assert results[name].score == results["shown"].score
    assert not any(test.description or test.message for test in results[name].tests)


def test_verify_warns_only_if_the_setting_is_absent(tmp_path):
    files = {"solutions/hidden/exercise.yaml": "show_test_messages: false"}
    for name in ("hidden", "absent"):
        suite = f"from {name} import double\ndef test_one():\n    assert double(1) == 2, 'why'\n"
        files |= create_exercise_files(name, REFERENCE, suite, WRONG)
    output = run_in_process("verify", "absent", cwd=write_files(tmp_path, files)).stdout
    assert "show_test_messages" in output
    assert "show_test_messages" not in run_in_process("verify", "hidden", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("'Docstring.'", True),
        ("assert x, 'why'", True),
        ("pytest.fail('why')", True),
        ("self.assertTrue(x, 'why')", True),
        ("self.assertEqual(x, 1, msg='why')", True),
        ("assert x", False),
        ("self.assertEqual(x, 'text')", False),
        ("self.assertAlmostEqual(x, 1, 3)", False),
        ("self.assertRaises(ValueError, f, 1)", False),
        ("mock.assert_called_with(1, 2, 3)", False),
    ],
)
def test_detection(tmp_path, statement, expected):
    write_files(tmp_path, create_exercise_files("a", "", f"def test_a():\n    {statement}\n"))
    assert has_author_messages(load_exercise(tmp_path, "a")) == expected
