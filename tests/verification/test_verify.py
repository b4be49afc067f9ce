"""`grader verify`, run once on a course that has at most one defect in each exercise."""

import re

import pytest
from helpers import create_exercise_files, write_files

REFERENCE = "def double(n):\n    return 2 * n\n"
STUB = "def double(n):\n    raise NotImplementedError\n"
REFERENCE_WITH_DEFAULT = "def double(n, by=2):\n    return by * n\n"
KEYWORD_CALL_TEST = "def test_name():\n    assert double(n=3) == 6\n"
WRONG_SOLUTION = "def double(n):\n    return n\n"


def create_exercise(
    name, *, reference=REFERENCE, stub=STUB, tests="", extra_files=None, checks=None
):
    suite = f"from {name} import double\n\ndef test_two():\n    assert double(2) == 4\n{tests}"
    files = create_exercise_files(name, reference, suite, stub)
    files |= {f"solutions/{name}/{path}": text for path, text in (extra_files or {}).items()}
    return files | ({f"exercises/checks/test_{name}.py": checks} if checks else {})


INVALID_EXERCISES = {
    "wrong": (
        {"reference": WRONG_SOLUTION},
        "test_two: the reference fails it: assert double(2) == 4",
    ),
    "solved": ({"stub": REFERENCE}, "the stub passes"),
    "unparsable": ({"stub": "def double(n:\n"}, "the stub does not parse: line 1"),
    "renamed": (
        {"stub": STUB.replace("(n)", "(x)"), "tests": KEYWORD_CALL_TEST},
        "double(x) on line 1",
    ),
    "longer": ({"stub": STUB.replace("(n)", "(n, by)")}, "does not accept a call"),
    "defaulted": (
        {"stub": STUB.replace("(n)", "(n, by=3)"), "reference": REFERENCE_WITH_DEFAULT},
        "a test relies on the default of by",
    ),
    "swapped": (
        {"stub": STUB.replace("(n)", "(by=2, n=2)"), "reference": REFERENCE_WITH_DEFAULT},
        "the tests pass their arguments in the reference's order",
    ),
    "misspelt": ({"stub": STUB.replace("double", "dubble")}, "the suite uses double"),
    "public": (
        {"checks": "from public import double\ndef test_one():\n    assert double(1) == 3\n"},
        "the reference fails the public check test_one",
    ),
    "banned": (
        {
            "reference": "def double(n):\n    return sum([n, n])\n",
            "extra_files": {"exercise.yaml": "forbid: {calls: [sum]}"},
        },
        "the reference uses sum (banned.py, line 2)",
    ),
    "uncaught": (
        {"extra_files": {"mistakes/squares.py": '"Add."\ndef double(n):\n    return n * n\n'}},
        "mistakes/squares.py is not caught",
    ),
    "no_advice": (
        {"extra_files": {"mistakes/same.py": WRONG_SOLUTION}},
        "mistakes/same.py has no advice",
    ),
    "unloadable": (
        {
            "extra_files": {
                "mistakes/undefined_name.py": '"Add."\ndef double(n):\n    return Counter(n)\n'
            }
        },
        "mistakes/undefined_name.py does not run",
    ),
    "flaky": (
        {"tests": "import random\ndef test_random():\n    assert double(random.random()) < 1\n"},
        "test_random: its result varies",
    ),
    "unseeded": (
        {"tests": "import os\ndef test_any():\n    assert len(double(os.urandom(9))) == 18\n"},
        "test_any: its inputs vary",
    ),
    "constant": (
        {"tests": "def test_constant():\n    assert True\n"},
        "test_constant: nothing can fail it",
    ),
    "tupled": ({"tests": "def test_t():\n    assert (double(1) == 2, 'no')\n"}, "line 6, drop the"),
    "bare": ({"tests": "def test_b():\n    double(1) == 2\n"}, "line 6, write `assert`"),
    "returned": ({"tests": "def test_r():\n    return double(1) == 2\n"}, "write `assert`"),
    "swallowed": (
        {
            "tests": "def test_swallowed():\n    try: assert double(1) == 2\n"
            "    except Exception: pass\n"
        },
        "test_swallowed: nothing can fail it",
    ),
    "fatal": (
        {"tests": "import os\ndef test_end():\n    if double(1) != 2: os._exit(3)\n"},
        "cannot be checked: the tests' own process ended with status 3",
    ),
    "unknown_card": ({"extra_files": {"exercise.yaml": "cards: [twise]"}}, "Did you mean 'twice'?"),
    "unknown_goal": ({"extra_files": {"exercise.yaml": "goal: sums"}}, "names the goal 'sums'"),
    "unknown_mistake_card": (
        {"extra_files": {"mistakes/same.py": f'"Add."\nCARDS = ["gone"]\n{WRONG_SOLUTION}'}},
        "mistakes/same.py names the card 'gone'",
    ),
}
VALID_EXERCISES = {
    "plain": {},
    "blank": {"stub": "# Write double(n).\n"},
    "other_name": {"stub": STUB.replace("(n)", "(number)")},
    "extra_option": {"reference": REFERENCE_WITH_DEFAULT, "tests": KEYWORD_CALL_TEST},
    "unused_default": {"reference": REFERENCE.replace("(n)", "(n=0)")},
    "typed": {
        "reference": "def double(n: int) -> int:\n    return _add(n)\n_add = lambda n: n + n\n"
    },
    "seeded": {
        "tests": "import random\ndef test_any():\n    n = random.random()\n"
        "    assert double(n) == n + n\n"
    },
    "smoke": {"tests": "def test_smoke():\n    assert double(1) == 2 or True\n"},
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = {
        "quizzes/deck.yaml": "cards:\n  - {id: twice, front: Twice 2, back: Four}\n",
        "course.yaml": "assignments:\n  one: {exercises: [plain], quizzes: [nowhere]}\n",
    }
    for name, options in (
        VALID_EXERCISES | {name: options for name, (options, _) in INVALID_EXERCISES.items()}
    ).items():
        files |= create_exercise(name, **options)
    return write_files(tmp_path_factory.mktemp("course"), files)


@pytest.fixture(scope="module")
def report(course, invoke_grader):
    result = invoke_grader("verify", cwd=course)
    assert result.exit_code == 1
    sections = re.findall(r"(?m)^(ok|FAIL) +([\w ]+):(.*(?:\n .*)*)", result.output)
    return {name: (status, text) for status, name, text in sections}


@pytest.mark.parametrize("name", INVALID_EXERCISES)
def test_defect_is_reported(report, name):
    status, text = report[name]
    assert status == "FAIL"
    _, expected_message = INVALID_EXERCISES[name]
    assert expected_message in text


@pytest.mark.parametrize("name", VALID_EXERCISES)
def test_valid_exercise_passes(report, name):
    assert report[name][0] == "ok"


def test_test_that_only_an_exception_fails_gets_a_warning(report):
    assert "test_smoke: only an exception fails it" in report["smoke"][1]
    assert "Note" not in report["plain"][1]


def test_missing_quiz_of_an_assignment_is_reported(report):
    assert "assignment one names the quiz 'nowhere'" in report["the course"][1]


def test_only_named_exercises_are_verified(course, invoke_grader):
    result = invoke_grader("verify", "plain", "--jobs", "1", cwd=course)
    assert result.exit_code == 0
    assert "FAIL" not in result.output


def test_empty_course_is_an_error(tmp_path, invoke_grader):
    (tmp_path / "exercises").mkdir()
    assert invoke_grader("verify", cwd=tmp_path).exit_code == 2
