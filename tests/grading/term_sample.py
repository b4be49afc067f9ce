"""A course of three assignments that is graded in-process, without running any solution."""

import io
import zipfile
from datetime import UTC, datetime, timedelta

from helpers import create_exercise_files, write_files

from grader.course.model import load_course
from grader.grading.current_results import load_current_results, refresh_later_assignments
from grader.grading.engine_session import EngineSession
from grader.grading.options import create_grading_options
from grader.grading.pipeline import grade_class
from grader.results.models import ExerciseResult, create_grader_error
from grader.results.records import read_results
from grader.submissions.attempt_store import AttemptOwner, AttemptStore, StoredAttempt

DUE_DATES = {f"hw{n}": datetime(2027, 2, 7 * n, 17, tzinfo=UTC) for n in (1, 2, 3)}


class ScriptedSession(EngineSession):
    """Gives a solution `score = N` the score N, and `score = None` a grader error."""

    def start(self):
        pass

    def prepare_exercises(self, names):
        pass

    def get_dependencies(self, names):
        return ()

    def grade_submissions(self, requests):
        for label, files, names in requests:
            yield label, {name: create_result(files[f"{name}.py"]) for name in names}


def create_result(source):
    text = source.split()[2]
    if text == b"None":
        return create_grader_error(10.0, "scripted")
    return ExerciseResult("passed" if text == b"10" else "failed", float(text), 10.0)


def create_zip(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


class Term:
    """Assignment hwN has the exercise exN, of 10 points. Lateness costs 1 point a day."""

    def __init__(self, root):
        self.root = root
        self.store = AttemptStore(root / "data")
        for name in ("ex1", "ex2", "ex3"):
            write_files(root, create_exercise_files(name, "score = 10\n", "def test_a(): pass\n"))
        self.configure()

    @property
    def course(self):
        return load_course(self.root)

    def configure(self, settings="", **settings_by_assignment):
        lines = ["timezone: UTC", "late: {penalty: 10%}", settings, "assignments:"]
        for name, due in reversed(DUE_DATES.items()):  # The order in the file must not matter.
            own_settings = settings_by_assignment.get(name, "")
            if "exercises" not in own_settings:
                own_settings = f"exercises: [ex{name[-1]}], {own_settings}"
            lines.append(f"  {name}: {{due: '{due:%Y-%m-%d %H:%M}', {own_settings}}}")
        self.write({"course.yaml": "\n".join(lines)})

    def write(self, files):
        write_files(self.root, files)

    def submit(self, key, name, score, days_late=0.0, files=None, owner=None, **fields):
        attempt = StoredAttempt(
            str(len(self.store.list_attempts(name, key)) + 1),
            name,
            AttemptOwner(key, **(owner or {})),
            DUE_DATES[name] + timedelta(days=days_late),
            **fields,
        )
        files = {f"ex{name[-1]}.py": f"score = {score}\n"} | (files or {})
        return self.store.add_attempt(attempt, create_zip(files))

    def grade(self, name, download="data", roster=None):
        """Grade as the command does, and return the records."""
        course, roster_path = self.course, roster and self.root / roster
        options = create_grading_options(course, name, self.root / download, None, roster_path, ())
        with ScriptedSession(course, "none", 1, ()) as session:
            outcome = grade_class(options, session, lambda _: lambda: None)
        refresh_later_assignments(course, options.assignment)
        return outcome.results.students

    def read_saved(self, name):
        return read_results(self.root / "results" / name / "results.json").students

    def load_exportable(self, name):
        course = self.course
        return load_current_results(course, course.assignments[name]).results.students


def get_scores(records):
    return {key: record.score for key, record in records.items()}
