"""What the saved checks say about each exercise, and which one the student is working on."""

from collections.abc import Iterable, Iterator

from grader.cli.common import style_text
from grader.cli.progress import (
    NOT_STARTED_STATUS,
    STATUS_LABELS,
    SavedCheck,
    load_saved_checks,
    load_selection_times,
)
from grader.course.exercise import Exercise
from grader.course.model import Course
from grader.util.errors import UserError
from grader.util.text import format_score

# Replaces a saved check whose files have changed.
STALE_CHECK = SavedCheck(checksums={}, status="changed", score=None, feedback_lines=[])


def load_current_checks(course: Course) -> dict[str, SavedCheck]:
    """Return the saved checks in course order, with STALE_CHECK for each outdated one."""
    saved_checks = load_saved_checks(course)
    return {
        name: check if check.is_current(exercise) else STALE_CHECK
        for name, exercise in course.exercises.items()
        if (check := saved_checks.get(name))
    }


def list_unfinished_names(course: Course, checks: dict[str, SavedCheck]) -> list[str]:
    """Return the names of the exercises that have not passed, in course order."""
    return [n for n in course.exercises if n not in checks or checks[n].status != "passed"]


def find_current_exercise(
    course: Course, checks: dict[str, SavedCheck] | None = None
) -> Exercise | None:
    """Return the unfinished exercise that was last edited or chosen, or else the first one.

    `checks` defaults to `load_current_checks(course)`. Returns None if every exercise has passed.
    """
    checks = load_current_checks(course) if checks is None else checks
    selection_times = load_selection_times(course)

    def get_activity_time(exercise: Exercise) -> float:
        check, path = checks.get(exercise.name), exercise.stub_path
        is_edited = check and check.status != NOT_STARTED_STATUS and path.is_file()
        return max(path.stat().st_mtime if is_edited else 0, selection_times.get(exercise.name, 0))

    exercises = [course.exercises[name] for name in list_unfinished_names(course, checks)]
    return max(exercises, key=get_activity_time, default=None)


def resolve_exercise(course: Course, name: str | None) -> Exercise:
    """Return the exercise `name` or, for None, the current one. Raises UserError."""
    if name is not None:
        return course.get_exercise(name)
    if not course.exercises:
        raise UserError(f"There are no exercises in {course.root}.")
    if exercise := find_current_exercise(course):
        return exercise
    raise UserError(f"Every exercise has passed. Name one, such as {[*course.exercises][-1]}.")


def format_exercise_status(exercise: Exercise, check: SavedCheck | None) -> str:
    """Return the styled status of `exercise`. `check` is None if it was never checked."""
    if check is None or check.status == NOT_STARTED_STATUS:
        return style_text("not started" if check else "not checked yet", dim=True)
    if check is STALE_CHECK:
        return "changed since its last check"
    label, color = STATUS_LABELS.get(check.status, STATUS_LABELS["failed"])
    status = style_text(label, fg=color)
    if check.score is not None:
        return f"{status}, {format_score(check.score)} of {format_score(exercise.points)} points"
    if check.status == "passed" and not exercise.has_tests:
        return "checked; it is marked by hand"
    if check.status == "passed":
        return f"{status} the public checks; hidden tests will also run"
    return status


def find_check_warnings(course: Course, exercise_names: Iterable[str]) -> Iterator[str]:
    """Yield a warning for each existing solution that failed its last check or changed since."""
    saved_checks = load_saved_checks(course)
    for name in exercise_names:
        exercise, check = course.exercises[name], saved_checks.get(name)
        if not (check and exercise.stub_path.is_file()):
            continue
        filename, advice = exercise.stub_path.name, f"Run `grader check {name}`."
        has_failed = check.status not in ("passed", "missing", NOT_STARTED_STATUS)
        failure = "failed its last check"
        if check.status == "grader_error":
            failure = "could not be checked"
        if check.is_current(exercise):
            if has_failed:
                yield f"{filename} {failure}. {advice}"
            continue
        change = f"{filename} has changed"
        if len(check.checksums) > 1:
            change = f"{filename}, or a file that it imports, has changed"
        outcome = ", which failed" if has_failed else ""
        yield f"{change} since its last check{outcome}. {advice}"
