"""The checks of `verify` outside the suites: invalid decks and quizzes, and broken references.

They need both the exercises and the study material, which `verification` may not import.
"""

from collections.abc import Iterator
from typing import NamedTuple

from grader.course.exercise import Exercise
from grader.course.layout import CHECKS_DIRECTORY, EXERCISES_DIRECTORY, MISTAKES_DIRECTORY
from grader.course.model import Course
from grader.handout.lesson_links import find_lesson_problems, find_lesson_warnings
from grader.handout.secret_quizzes import find_secrecy_warnings
from grader.handout.study_material import report_unknown_names
from grader.study.cards.api import load_card_ids, verify_decks
from grader.study.quiz.api import map_goals_to_quizzes, verify_quizzes
from grader.study.sources import find_deck_paths, find_quiz_paths
from grader.util.errors import UserError
from grader.util.log import log_and_suppress


class StudyIndex(NamedTuple):
    """The valid targets of a reference. A field is None if an invalid file makes it unknown."""

    card_ids: list[str] | None
    quizzes_by_goal: dict[str, list[str]] | None
    quiz_names: list[str] | None


def build_study_index(course: Course) -> StudyIndex:
    """Return the IDs of the course's cards, goals and quizzes."""
    cards = quizzes_by_goal = quiz_names = None
    # `find_study_problems` reports these errors.
    with log_and_suppress(UserError, action="list the quizzes and their goals"):
        quiz_names = [*find_quiz_paths(course)]
        quizzes_by_goal = map_goals_to_quizzes(course)
    with log_and_suppress(UserError, action="list the cards"):
        cards = load_card_ids(course)
    return StudyIndex(cards, quizzes_by_goal, quiz_names)


def find_broken_references(exercise: Exercise, index: StudyIndex) -> Iterator[str]:
    """Yield a message for each invalid card, goal or quiz in the settings and known mistakes."""
    goal, quiz = exercise.goal, exercise.quiz
    yield from report_unknown_names("exercise.yaml", "card", exercise.cards, index.card_ids)
    yield from report_unknown_names("exercise.yaml", "goal", (goal,), index.quizzes_by_goal)
    yield from report_unknown_names("exercise.yaml", "quiz", (quiz,), index.quiz_names)
    goal_quizzes = (index.quizzes_by_goal or {}).get(goal)
    if goal_quizzes and quiz in (index.quiz_names or ()) and quiz not in goal_quizzes:
        yield f"exercise.yaml's goal '{goal}' is in {goal_quizzes[0]}, not in {quiz}."
    # A mistake that does not parse is reported with its suite.
    with log_and_suppress(UserError, action=f"load the known mistakes of {exercise.name}"):
        for mistake in exercise.load_mistakes():
            location = f"{MISTAKES_DIRECTORY}/{mistake.path.name}"
            yield from report_unknown_names(location, "card", mistake.cards, index.card_ids)


def find_study_problems(course: Course, index: StudyIndex) -> list[str]:
    """Return the errors in the decks, quizzes and lessons, and the unknown names in assignments."""
    problems = [*verify_decks(course), *verify_quizzes(course), *find_lesson_problems(course)]
    decks = find_deck_paths(course) if index.quiz_names is not None else {}
    for name, assignment in course.assignments.items():
        quizzes = tuple(quiz for quiz in assignment.quizzes if quiz not in decks)
        location = f"course.yaml's assignment {name}"
        problems += report_unknown_names(location, "quiz", quizzes, index.quiz_names)
    return [*dict.fromkeys(problems)]


def find_course_warnings(course: Course) -> Iterator[str]:
    """Yield warnings about exercises in no assignment, checks of no exercise, and the like."""
    yield from find_lesson_warnings(course)
    with log_and_suppress(UserError, action="check which quizzes are secret"):
        yield from find_secrecy_warnings(course)
    assigned_names = {
        name for assignment in course.assignments.values() for name in assignment.exercises
    }
    unassigned_names = [name for name in course.exercises if name not in assigned_names]
    if course.assignments and unassigned_names:
        yield f"no assignment in course.yaml has {', '.join(unassigned_names)}."
    checks_directory = f"{EXERCISES_DIRECTORY}/{CHECKS_DIRECTORY}"
    for path in sorted(course.root.glob(f"{checks_directory}/test_*.py")):
        if path.stem.removeprefix("test_") not in course.exercises:
            yield f"{checks_directory}/{path.name} belongs to no exercise, so it never runs."
