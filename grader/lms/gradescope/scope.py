"""What an autograder cannot score, since it sees one submission and none of the teacher's marks."""

from dataclasses import replace

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.grading.slip_days import can_spend_slip_days
from grader.study.quiz.api import list_secret_names


def remove_rubrics(course: Course, assignment: Assignment) -> tuple[Course, Assignment]:
    """Return both without rubrics, and `assignment` without the exercises that have no tests."""
    exercises = {name: replace(item, rubric=()) for name, item in course.exercises.items()}
    tested_names = tuple(name for name in assignment.exercises if exercises[name].has_tests)
    return replace(course, exercises=exercises), replace(assignment, exercises=tested_names)


def remove_quizzes(assignment: Assignment, names: list[str]) -> Assignment:
    quizzes = tuple(name for name in assignment.quizzes if name not in names)
    return replace(assignment, quizzes=quizzes)


def format_scope_notes(course: Course, assignment: Assignment) -> list[str]:
    notes = []
    if names := [name for name in assignment.exercises if course.exercises[name].rubric]:
        notes.append(
            f"It leaves out the rubric points of {', '.join(names)}. Mark those with Gradescope's "
            "own rubric."
        )
    if names := [name for name in list_secret_names(course) if name in assignment.quizzes]:
        notes.append(
            f"It leaves out the secret quiz {', '.join(names)}, which the class server marks."
        )
    if course.slip_days and can_spend_slip_days(assignment):
        notes.append(
            "It cannot know a student's slip days, so late work may get no score. For those marks, "
            "export the submissions and use `grader grade`."
        )
    if assignment.policy.counted_attempt == "best" or assignment.policy.max_attempts:
        notes.append("It scores every submission: 'attempt' and 'max_attempts' do not apply.")
    return notes
