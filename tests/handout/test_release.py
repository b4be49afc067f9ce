"""`grader release`: the contents of a handout, and the leaks that stop a release."""

import os
import shutil

import pytest
from helpers import create_exercise_files, write_files

from grader.course.model import load_course

MEAN = "def mean(numbers):\n    return total_of(numbers) / max(len(numbers), 1)\n"
SPREAD = "def spread(numbers):\n    return max(numbers) - min(numbers)\n"
HELPER = "def total_of(numbers):\n    return sum(number for number in numbers if number)\n"
MEAN_STUB = "def mean(numbers):\n    raise NotImplementedError\n"
SPREAD_STUB = "def spread(numbers):\n    return 0\n"
ALTERNATIVE_MEAN = "import statistics\ndef mean(numbers):\n    return statistics.fmean(numbers)\n"
SUITE = """
from stats import mean, spread
def test_mean():
    assert mean([1, 2, 6]) == 3
def test_spread():
    assert spread([1, 2, 6]) == 5
"""
COURSE_FILES = {
    **create_exercise_files(
        "stats", HELPER + MEAN + SPREAD, SUITE, HELPER + MEAN_STUB + SPREAD_STUB
    ),
    **create_exercise_files(
        "later",
        "def f():\n    return 1\n",
        "from later import f\ndef test_f():\n    assert f() == 1\n",
        "import tools\ndef f():\n    pass\n",
    ),
    "solutions/stats/exercise.yaml": "# secret remark\npoints: 4\nhints: ['no', 'x: y']\n",
    "solutions/stats/answers.csv": "secret data",
    "exercises/tools.py": "SIZE = 1\n",
    "exercises/draft.py": "# secret draft\n",
    "exercises/stats.py.bak": "# secret backup\n",
    "exercises/data/marks.csv": "1,2\n",
    "adjustments.csv": "secret adjustments",
    "course.yaml": """
        title: Sums
        timezone: Europe/London
        Assignments:
          one: {exercises: [stats.py], due: 2030-01-08 17:00}
          two: {exercises: [later]}
        """,
}


@pytest.fixture
def course(tmp_path):
    return write_files(tmp_path / "course", COURSE_FILES)


def read_files(directory):
    paths = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def test_successive_releases_add_assignments_and_preserve_edits(course, invoke_grader, tmp_path):
    output_directory = tmp_path / "out"
    first_result = invoke_grader("release", output_directory, "--assignment", "one", cwd=course)
    assert first_result.exit_code == 0, first_result.output
    assert "exercises/stats.py.bak" in first_result.output
    course_files = {
        name: content
        for name, content in read_files(output_directory).items()
        if not name.startswith("engine/")
    }
    assert {name for name in course_files if "practice" not in name} == {
        *("README.md", "course.yaml", "handout.json", "pyproject.toml"),
        *("exercises/stats.py", "exercises/about/stats.yaml", "exercises/data/marks.csv"),
        "exercises/about/stats.py.stub",
    }
    assert not [
        (name, line)
        for name, content in course_files.items()
        for line in content.splitlines()
        if (b"secret" in line or b"later" in line) and b'"engine/' not in line  # a module's name
    ]
    handout, original = load_course(output_directory), load_course(course)
    assert handout.assignments == {"one": original.assignments["one"]}
    assert (handout.get_exercise("stats").points, handout.get_exercise("stats").hints) == (
        4,
        ("no", "x: y"),
    )

    write_files(output_directory, {"exercises/stats.py": "my work"})
    assert (
        invoke_grader("release", output_directory, "--assignment", "two", cwd=course).exit_code == 0
    )
    assert load_course(output_directory).assignments == original.assignments
    assert (output_directory / "exercises/tools.py").is_file()

    updated_stub = "def f():\n    ...\n"
    write_files(course, {"exercises/later.py": updated_stub, "course.yaml": "practice: no"})
    whole_course_result = invoke_grader("release", output_directory, cwd=course)
    assert "kept as they are: exercises/stats.py" in whole_course_result.output
    assert (output_directory / "exercises/stats.py").read_text("utf-8") == "my work"
    assert (output_directory / "exercises/later.py").read_text("utf-8") == updated_stub
    assert not [*output_directory.glob("exercises/practice/*")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"exercises/stats.py": HELPER + MEAN + SPREAD}, "line 3: mean is already solved"),
        ({"exercises/stats.py": ALTERNATIVE_MEAN + SPREAD_STUB}, "line 2: mean is already solved"),
        (
            {"exercises/stats.py": MEAN_STUB + "# " + MEAN.replace("\n", "\n# ")},
            "holds the reference's mean",
        ),
        ({"exercises/notes.txt": SUITE}, "holds a copy of solutions/stats/test_stats.py"),
        ({"solutions/stats/stats.py": MEAN + SPREAD}, "grader verify stats"),
    ],
)
def test_leaked_solution_or_failing_reference_is_rejected(
    course, invoke_grader, tmp_path, files, message
):
    result = invoke_grader("release", tmp_path / "out", cwd=write_files(course, files))
    assert (result.exit_code, message in result.output) == (2, True), result.output
    assert not (tmp_path / "out").exists()


def test_function_with_given_comment_is_released(course, invoke_grader, tmp_path):
    stub = HELPER + MEAN.replace(":\n", ":  # given\n") + SPREAD_STUB
    write_files(course, {"exercises/stats.py": stub})
    assert invoke_grader("release", tmp_path / "out", cwd=course).exit_code == 0
    assert (tmp_path / "out/exercises/stats.py").read_text("utf-8") == stub


@pytest.mark.parametrize(
    ("create_link", "target"),
    [(os.symlink, "answers.csv"), (os.link, "answers.csv"), (os.symlink, ".")],
)
def test_link_into_solutions_is_rejected(course, invoke_grader, tmp_path, create_link, target):
    create_link(course / "solutions/stats" / target, course / "exercises/extra")
    result = invoke_grader("release", tmp_path / "out", "--assignment", "one", cwd=course)
    assert result.exit_code == 2
    assert "is a link to solutions/stats/answers.csv" in result.output


@pytest.mark.parametrize("directory", [".", "..", "exercises/out", "../copy", "../notes"])
def test_unsafe_target_directory_is_rejected_and_unchanged(
    course, invoke_grader, tmp_path, directory
):
    shutil.copytree(course, tmp_path / "copy")
    write_files(tmp_path, {"notes/README.md": "mine"})
    original_files = read_files(tmp_path)
    assert invoke_grader("release", directory, cwd=course).exit_code == 2
    assert read_files(tmp_path) == original_files
