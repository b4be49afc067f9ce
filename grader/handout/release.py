"""Releases an assignment into a handout. All validation happens before any file is written."""

from pathlib import Path
from typing import NamedTuple

from grader.course.assignments import Assignment
from grader.course.exercise import Exercise
from grader.course.layout import EXERCISES_DIRECTORY, PRACTICE_DIRECTORY
from grader.course.model import Course
from grader.engine.engine import Engine, count_usable_cores
from grader.feedback.client import export_practice_files
from grader.handout.contents import get_public_paths, read_public_content, select_contents
from grader.handout.directory import validate_handout_directory, write_handout
from grader.handout.leaks import reject_leaks
from grader.handout.package import build_installer_files
from grader.handout.record import read_record
from grader.handout.secret_quizzes import (
    get_released_name,
    reject_edited_copies,
    select_released_quizzes,
)
from grader.handout.settings import render_course_settings, render_exercise_settings, render_readme
from grader.handout.stubs import get_handout_copy_path
from grader.handout.study_material import select_study_material
from grader.study.cards.api import verify_decks
from grader.study.quiz.api import build_released_quiz, list_secret_names
from grader.util.errors import UserError
from grader.util.notebooks.source_map import find_origin
from grader.util.progress import ProgressCallback, ignore_progress
from grader.util.source import parse_source
from grader.verification.rubric_only import find_rubric_only_problems
from grader.verification.solved_stubs import find_solved_stubs


class ReleaseSummary(NamedTuple):
    exercises: list[str]
    quizzes: list[str]
    lessons: list[str]
    decks: list[str]
    extra_files: list[str]  # support modules, data files, and the stubs of other assignments
    excluded_files: list[str]
    edited_files: list[str]  # edited in the handout, and therefore not replaced
    secret_quizzes: list[str]  # the assignment's, which stay on the server
    withdrawn_quizzes: list[str]  # secret now, but in an earlier release into this directory


def release_assignment(
    course: Course,
    assignment: Assignment,
    directory: Path,
    report_progress: ProgressCallback = ignore_progress,
) -> ReleaseSummary:
    """Add `assignment` to the handout in `directory`. Raises UserError if it is unsafe to."""
    if course.exercises and not course.has_solutions:
        raise UserError(
            "has no solutions directory. Release from the teacher's course.", course.root
        )
    validate_handout_directory(course, directory)
    record = read_record(directory)
    exercises = [course.exercises[name] for name in assignment.exercises]
    quizzes, secret_names = select_released_quizzes(course, assignment), list_secret_names(course)
    reject_edited_copies(secret_names, directory, record)
    secret_quizzes = [name for name in secret_names if name in assignment.quizzes]
    if deck_problems := verify_decks(course):
        raise UserError(deck_problems[0])
    lessons, decks = select_study_material(course, assignment, directory)
    if not (exercises or quizzes or secret_quizzes or lessons or decks):
        raise UserError("has nothing to release. Add an exercise with `grader new`.", course.root)
    contents = select_contents(course, exercises)
    copied_files = {path: read_public_content(path) for path in contents.paths}
    practice_files = {}
    if exercises:
        _reject_rubric_only_problems([e for e in contents.stub_exercises if not e.has_tests])
        tested_exercises = [e for e in contents.stub_exercises if e.has_tests]
        _reject_unparsable_stubs(tested_exercises)
        with Engine(course, job_count=count_usable_cores()) as engine:
            _reject_failing_references(engine, tested_exercises, report_progress)
            _reject_solved_stubs(engine, tested_exercises)
            practice_files = export_practice_files(
                engine, [e for e in exercises if e.has_tests], report_progress
            )
    reject_leaks(course, [*contents.paths, *lessons, *decks])

    assignment_names = [assignment.name] if assignment.name else course.assignments
    withdrawn_quizzes = [name for name in record.quizzes if name in secret_names]
    record.quizzes = [name for name in record.quizzes if name not in secret_names]
    record.add_names(assignment_names, assignment.exercises, quizzes)

    def to_relative_name(path: Path) -> str:
        return path.relative_to(course.root).as_posix()

    files = {to_relative_name(path): content for path, content in copied_files.items()}
    files |= {to_relative_name(path): content for path, content in (lessons | decks).items()}
    # With these originals, `check` exempts the teacher's lines from `forbid`, as `grade` does.
    for name, path in course.find_support_modules().items():
        if path in contents.paths:
            files[to_relative_name(course.original_support_directory / name)] = path.read_bytes()
    for exercise in contents.stub_exercises:  # for `grader reset`
        files[to_relative_name(get_handout_copy_path(exercise))] = copied_files[exercise.stub_path]
    for exercise in exercises:
        settings_name = to_relative_name(exercise.public_settings_path)
        files[settings_name] = render_exercise_settings(exercise, record)
    for quiz in quizzes:
        files[get_released_name(quiz)] = build_released_quiz(course, quiz)
    files |= practice_files
    files |= build_installer_files(course.libraries)
    files["README.md"] = render_readme(course)
    files["course.yaml"] = render_course_settings(course, record)
    obsolete_prefixes = tuple(map(get_released_name, secret_names))
    if not course.includes_practice:
        obsolete_prefixes += (f"{EXERCISES_DIRECTORY}/{PRACTICE_DIRECTORY}/",)
    edited_files = write_handout(directory, files, record, obsolete_prefixes)

    public_paths = {path for exercise in exercises for path in get_public_paths(exercise)}
    return ReleaseSummary(
        exercises=[*assignment.exercises],
        quizzes=quizzes,
        lessons=[path.stem for path in lessons],
        decks=[path.stem for path in decks],
        extra_files=[to_relative_name(path) for path in contents.paths if path not in public_paths],
        excluded_files=[to_relative_name(path) for path in contents.excluded_paths],
        edited_files=edited_files,
        secret_quizzes=secret_quizzes,
        withdrawn_quizzes=withdrawn_quizzes,
    )


def _reject_rubric_only_problems(exercises: list[Exercise]) -> None:
    for exercise in exercises:
        if problems := find_rubric_only_problems(exercise):
            raise UserError(problems[0], exercise.solution_directory)


def _reject_unparsable_stubs(exercises: list[Exercise]) -> None:
    for exercise in exercises:
        try:
            parse_source(exercise.read_stub())
        except SyntaxError as error:
            raise UserError(
                f"does not parse ({error.msg}).", exercise.stub_path, error.lineno
            ) from None


def _reject_failing_references(
    engine: Engine, exercises: list[Exercise], report_progress: ProgressCallback
) -> None:
    directories = {exercise.name: exercise.solution_directory for exercise in exercises}
    problems_by_name = engine.prepare_exercises(exercises, report_progress=report_progress)
    for name, problems in problems_by_name.items():
        if problems:
            raise UserError(
                f"{problems[0]} Mend it until `grader verify {name}` passes.", directories[name]
            )


def _reject_solved_stubs(engine: Engine, exercises: list[Exercise]) -> None:
    """Raise UserError if a stub, or one of its functions, already passes the hidden tests."""
    if not (stubs := find_solved_stubs(engine, exercises)):
        return
    exercise, function_name, line = next((stub for stub in stubs if stub.function_name), stubs[0])
    other_filenames = sorted(
        {stub.exercise.stub_path.name for stub in stubs if stub.exercise != exercise}
    )
    message = (
        f"{function_name or 'this stub'} is already solved: it passes the hidden tests, so "
        "nothing was released. Put the stub back or, if students are meant to start from "
        "a function, end its `def` line with `# given`."
    )
    if other_filenames:
        message += f" Also solved: {', '.join(other_filenames)}."
    if origin := find_origin(exercise.read_stub(), line or 0):
        raise UserError(message, exercise.stub_path.parent / origin)
    raise UserError(message, exercise.stub_path, line)
