"""Matches the server's assignments to the student's directory."""

from grader.class_api.models import AssignmentStatus, StatusReply
from grader.class_api.routes import WHOLE_COURSE
from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.util.errors import UserError
from grader.util.text import format_suggestion


def get_assignment_status(status: StatusReply, name: str) -> AssignmentStatus:
    for assignment in status.assignments:
        if assignment.name == name:
            return assignment
    suggestion = format_suggestion(name, [assignment.name for assignment in status.assignments])
    raise UserError(f"The server has no assignment '{name}'. {suggestion}")


def find_exercise_assignment(
    status: StatusReply, exercise_name: str, name: str | None
) -> AssignmentStatus:
    """Return the assignment `name`, or else the only one that has the exercise or quiz."""
    assignments = [get_assignment_status(status, name)] if name else status.assignments
    candidates = [
        entry for entry in assignments if exercise_name in (*entry.exercises, *entry.quizzes)
    ]
    if not candidates:
        names = [name for entry in assignments for name in entry.exercises]
        suggestion = format_suggestion(exercise_name, names)
        raise UserError(f"The server has no exercise '{exercise_name}'. {suggestion}")
    return _get_only_candidate(candidates)


def is_present(course: Course, assignment: AssignmentStatus) -> bool:
    """Return whether the student's directory has been given `assignment`."""
    if course.assignments:
        return assignment.name in course.assignments
    return all(name in course.exercises for name in assignment.exercises)


def select_upload_target(course: Course, status: StatusReply, name: str | None) -> AssignmentStatus:
    """Return the assignment `name`, or else the only one that has work to upload.

    It never guesses among several: a wrong guess would use an attempt, and might make it late.
    """
    if name is not None:
        return get_assignment_status(status, name)
    candidates = [
        assignment
        for assignment in status.assignments
        if is_present(course, assignment) and _has_work(to_local_assignment(course, assignment))
    ]
    if not candidates:
        raise UserError("The server takes no assignment that this directory has work for.")
    return _get_only_candidate(candidates)


def to_local_assignment(course: Course, assignment: AssignmentStatus) -> Assignment:
    """Return what to pack for `assignment`: its exercises and quizzes that `course` has."""
    quiz_names = {path.stem for path in course.find_quiz_files()}
    is_whole_course = assignment.name == WHOLE_COURSE and WHOLE_COURSE not in course.assignments
    return Assignment(
        "" if is_whole_course else assignment.name,
        assignment.title,
        tuple(name for name in assignment.exercises if name in course.exercises),
        tuple(name for name in assignment.quizzes if name in quiz_names),
    )


def _get_only_candidate(candidates: list[AssignmentStatus]) -> AssignmentStatus:
    if len(candidates) > 1:
        names = ", ".join(assignment.name for assignment in candidates)
        raise UserError(f"Name the assignment with --assignment. Choose from: {names}.")
    return candidates[0]


def _has_work(assignment: Assignment) -> bool:
    return bool(assignment.exercises or assignment.quizzes)
