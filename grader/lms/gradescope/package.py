"""Writes the autograder's zip. It contains the solutions, so it is only for Gradescope."""

import sys
from pathlib import Path

import msgspec

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.grading.options import get_gradable_assignment
from grader.handout.package import GRADESCOPE_EDITION, list_requirements, read_engine_files
from grader.lms.gradescope.course_files import (
    list_omitted_paths,
    list_packaged_files,
    read_packaged_file,
)
from grader.lms.gradescope.scope import remove_quizzes, remove_rubrics
from grader.lms.gradescope.student_ids import PackagedStudent, build_adjustment_rows
from grader.study.quiz.api import SheetScorer, list_secret_names
from grader.util.tables import format_csv
from grader.util.zips import write_zip

SETTINGS_FILENAME = "autograder.json"
_SCRIPT_NAMES = ("setup.sh", "run_autograder")


class AutograderSettings(msgspec.Struct):
    format: int
    assignment: str
    roster: list[PackagedStudent] = []
    # What the course directory has and the zip lacks. Bytes, since a name may not be UTF-8.
    omitted_paths: list[bytes] = []
    secret_quizzes: list[str] = []  # Only the class server has their answers.


def write_autograder(course: Course, assignment: Assignment, output_path: Path) -> None:
    # Validate now, or an error would first appear when a student submits.
    get_gradable_assignment(course, assignment.name or None)
    secret_names = list_secret_names(course)
    course, assignment = remove_rubrics(course, remove_quizzes(assignment, secret_names))
    adjustment_rows, roster = build_adjustment_rows(course, assignment)
    SheetScorer(course, assignment)

    course_files = list_packaged_files(course)
    omitted_paths = list_omitted_paths(course.root, course_files)
    settings = AutograderSettings(1, assignment.name, roster, omitted_paths, secret_names)
    scripts_directory = Path(__file__).with_name("scripts")
    engine_files = read_engine_files(GRADESCOPE_EDITION)
    files = {
        # Read as text, since a checkout on Windows may have given them CRLF.
        **{name: (scripts_directory / name).read_text("utf-8").encode() for name in _SCRIPT_NAMES},
        SETTINGS_FILENAME: msgspec.json.encode(settings),
        "python-version": b"%d.%d\n" % sys.version_info[:2],
        "requirements.txt": "".join(
            f"{line}\n" for line in list_requirements(GRADESCOPE_EDITION, course.libraries)
        ).encode(),
        **{f"engine/{name}": content for name, content in engine_files.items()},
        **{f"course/{name}": read_packaged_file(course, name) for name in course_files},
    }
    if adjustment_rows:
        files["course/adjustments.csv"] = format_csv(adjustment_rows).encode()
    write_zip(output_path, dict(sorted(files.items())), executable_names=_SCRIPT_NAMES)
