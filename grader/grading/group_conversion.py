"""Turns a group of wrong solutions into a known mistake. The student's code runs only confined."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from grader.course.bundled import write_new_files
from grader.course.exercise import Exercise, Mistake
from grader.course.files import CourseFiles
from grader.course.layout import MISTAKES_DIRECTORY, to_filename
from grader.course.model import Course
from grader.feedback.client import GradeRequest
from grader.grading.engine_session import EngineSession
from grader.grading.mistake_source import MistakeSourceBuilder
from grader.reporting.groups import explain_unconvertible_result, read_shortest_members
from grader.reporting.output_directory import RESULTS_FILENAME
from grader.results.models import ExerciseResult
from grader.results.records import get_last_output_directory, read_results
from grader.util.errors import UserError

_CONFLICT_ADVICE = "Give the new mistake another NAME."


class _StoredGroup(NamedTuple):
    output_directory: Path
    source: bytes  # the shortest member's, as are `result` and `identities`
    result: ExerciseResult
    identities: list[str]


@dataclass(frozen=True)
class _ExerciseWithDraft(Exercise):
    """An exercise as it will be once `draft` is saved and every mistake has its advice."""

    draft: Mistake | None = None

    def load_mistakes(self) -> list[Mistake]:
        mistakes = [*super().load_mistakes(), self.draft]
        return [replace(m, advice=m.advice or m.name) for m in mistakes if m]


def convert_group(
    course: Course, exercise: Exercise, group_id: str, name: str, output_directory: Path | None
) -> Path:
    """Write the known mistake `name`, and return its path. Raises UserError or ConfinementError."""
    group = _find_group(course, exercise, group_id, output_directory)
    path = _get_mistake_path(exercise, name)
    if reason := explain_unconvertible_result(group.result):
        raise _create_refusal(group_id, reason)
    try:
        builder = MistakeSourceBuilder(group.source, exercise.read_reference(), group.identities)
    except (SyntaxError, RecursionError):
        raise _create_refusal(group_id, "its shortest member cannot be parsed") from None
    with TemporaryDirectory() as directory:
        draft = Mistake(name, Path(directory, path.name), "", (), is_student_written=True)
        with _ConfinedGrader(course, exercise, group.output_directory) as grader:
            source = _minimize_source(grader, builder, draft, group_id)
        draft.path.write_bytes(source)
        amended_exercise = _ExerciseWithDraft(**vars(exercise), draft=draft)
        with _ConfinedGrader(course, amended_exercise, group.output_directory) as grader:
            result = grader.grade_source(group.source)
    if result.mistake != name:
        reason = (
            f"its members are already told: {result.problem.rstrip('.')}"
            if result.problem
            else "feedback would not recognise it, as when another known mistake behaves alike"
        )
        raise _create_refusal(group_id, reason)
    write_new_files(path.parent, {path.name: source}, _CONFLICT_ADVICE)
    return path


def _create_refusal(group_id: str, reason: str) -> UserError:
    return UserError(f"No mistake was written for group {group_id}: {reason}.")


def _find_group(
    course: Course, exercise: Exercise, group_id: str, output_directory: Path | None
) -> _StoredGroup:
    """Without `output_directory`, search the last results of the course and its assignments."""
    assignments = [course.get_assignment(name) for name in (None, *course.assignments)]
    last_directories = [get_last_output_directory(course, assignment) for assignment in assignments]
    for directory in [output_directory] if output_directory else last_directories:
        if not (member := read_shortest_members(directory).get(group_id)):
            continue
        record = read_results(directory / RESULTS_FILENAME).students.get(member.student_key)
        if record and (result := record.exercises.get(exercise.name)) and result.group == group_id:
            identities = [member.student_key, record.name, *record.ids.values()]
            return _StoredGroup(directory, member.source, result, identities)
    raise UserError(
        f"The results have no group '{group_id}' for {exercise.name}. Run `grader grade`, and "
        "copy the command from its report. For the results of an earlier run, add --results DIR."
    )


def _get_mistake_path(exercise: Exercise, name: str) -> Path:
    """Raise UserError if `name` is invalid or in use."""
    if not re.fullmatch(r"[A-Za-z]\w{0,59}", name, re.ASCII):
        raise UserError(
            f"'{name}' cannot name a mistake. Use up to 60 letters, digits and underscores, "
            "starting with a letter, as in off_by_one."
        )
    if re.fullmatch(r"test_.*|.*_test|conftest", name, re.IGNORECASE):
        raise UserError(f"pytest would run a file called {name}.py unconfined. {_CONFLICT_ADVICE}")
    path = exercise.solution_directory / MISTAKES_DIRECTORY / to_filename(name)
    for existing_path in path.parent.glob("*"):
        if existing_path.name.lower() == path.name.lower():  # as on Windows and macOS
            message = f"already exists, so nothing was written. {_CONFLICT_ADVICE}"
            raise UserError(message, existing_path)
    return path


class _ConfinedGrader(EngineSession):
    """Grades sources for `exercise`, which replaces the course's exercise of the same name."""

    def __init__(self, course: Course, exercise: Exercise, output_directory: Path) -> None:
        course = replace(course, exercises=course.exercises | {exercise.name: exercise})
        super().__init__(course, "landlock", 1, [output_directory])
        self.exercise = exercise
        self._is_prepared = False

    def grade_source(self, source: bytes) -> ExerciseResult:
        """Model solutions stand in for the other exercises that `source` imports."""
        exercise = self.exercise
        if not self._is_prepared:
            self.prepare_exercises([exercise.name])
            self._is_prepared = True
        texts = [path.read_text("latin-1") for path in exercise.find_hidden_tests()]
        code = "\n".join([*texts, source.decode("latin-1")])
        files = CourseFiles(self.course).read_reference_files(exercise, code)
        request = GradeRequest(None, {**files, exercise.filename: source}, [exercise.name])
        [(_, results)] = self.grade_submissions([request])
        if problem := results[exercise.name].grader_problem:
            raise UserError(f"{exercise.name} cannot be graded: {problem}")
        return results[exercise.name]


def _minimize_source(
    grader: _ConfinedGrader, builder: MistakeSourceBuilder, draft: Mistake, group_id: str
) -> bytes:
    """Return a source of `group_id` in which no definition can be left to the reference."""
    reference = grader.exercise.read_reference()

    def reproduces_group(names: list[str]) -> bool:
        draft.path.write_bytes(builder.build_source(names))
        return grader.grade_source(draft.apply_to(reference)).group == group_id

    names = builder.shared_names
    if not reproduces_group(names):
        raise _create_refusal(
            group_id,
            "its shortest member's functions behave differently by themselves. They may need the "
            "student's other files. If the exercise has changed, run `grader grade` again",
        )
    for name in reversed(builder.shared_names):
        other_names = [other for other in names if other != name]
        if other_names and reproduces_group(other_names):
            names = other_names
    return builder.build_source(names)
