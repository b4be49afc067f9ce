"""Times the courses in examples/courses/, for a class made of copies of their sample students."""

import json
import re
import shutil
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from benchmarks import plain_course
from benchmarks.grading import compare_with_other_graders
from benchmarks.timing import ROOT, Row, Workload
from grader.course.layout import EXERCISES_DIRECTORY, SOLUTIONS_DIRECTORY

_DEFAULT_STUDENT_COUNT = 100
_MAGIC_PATTERN = re.compile(r"^%time |^%.*", re.MULTILINE)


def measure_example_course(course_name: str, directory: Path, workload: Workload) -> Iterator[Row]:
    course = shutil.copytree(ROOT / "examples" / "courses" / course_name, directory / "course")
    submissions, pytest_directories = directory / "submissions", directory / "pytest"
    student_ids = plain_course.list_student_ids(workload.get_student_count(_DEFAULT_STUDENT_COUNT))
    samples = sorted((course / "submissions").iterdir())
    for student_id, sample in zip(student_ids, cycle(samples)):
        _write_submission(sample, submissions / student_id, student_id)
        _write_pytest_directory(course, submissions / student_id, pytest_directories / student_id)
    suites_by_grader = dict.fromkeys(("fresh pytest", "warm fork"), Path("."))
    yield from compare_with_other_graders(
        course,
        submissions,
        suites_by_grader,
        workload.round_count,
        other_submissions=pytest_directories,
    )


def _write_submission(sample: Path, destination: Path, student_id: str) -> None:
    """Copy the files in `sample`, made unique so that no other student's result is reused."""
    signature = f'\nAUTHOR = "{student_id}"\n'
    for path in sample.glob("*.py"):
        plain_course.write_file(destination / path.name, path.read_text("utf-8") + signature)
    for path in sample.glob("*.ipynb"):
        notebook = json.loads(path.read_bytes())
        notebook["cells"].append({"cell_type": "code", "source": [signature]})
        plain_course.write_file(destination / path.name, json.dumps(notebook))


def _write_pytest_directory(course: Path, submission: Path, destination: Path) -> None:
    """Put the suites and data beside the submission. Its notebooks' conversion is not timed."""
    shutil.copytree(submission, destination)
    for pattern in (f"{SOLUTIONS_DIRECTORY}/*/test_*.py", f"{EXERCISES_DIRECTORY}/*.csv"):
        for path in course.glob(pattern):
            shutil.copy(path, destination)
    for path in destination.glob("*.ipynb"):
        plain_course.write_file(path.with_suffix(".py"), _convert_notebook(path))


def _convert_notebook(path: Path) -> str:
    """Return a module that runs each code cell, and continues after one that raises."""
    cells = [
        _MAGIC_PATTERN.sub("", "".join(cell["source"]))
        for cell in json.loads(path.read_bytes())["cells"]
        if cell["cell_type"] == "code"
    ]
    return "import contextlib\ndisplay = print\n" + "".join(
        f"with contextlib.suppress(Exception): exec({cell!r})\n" for cell in cells
    )
