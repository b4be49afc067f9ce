"""The checks of `verify` on lessons, and on the lessons and cards that assignments name."""

from collections.abc import Iterator

from grader.course.assignments import Assignment
from grader.course.bundled import iter_visible_files
from grader.course.lessons import (
    get_lesson_path,
    get_lessons_directory,
    list_lesson_names,
    read_lesson,
)
from grader.course.model import Course
from grader.handout.study_material import (
    find_unknown_names,
    report_unknown_names,
    select_card_ids,
    select_lesson_names,
)
from grader.study.cards.deck import load_decks
from grader.study.quiz.api import list_quiz_names, open_quiz
from grader.study.sources import find_quiz_paths
from grader.util.errors import UserError
from grader.util.log import log_and_suppress


def find_lesson_problems(course: Course) -> Iterator[str]:
    """Yield a message for each invalid lesson, and each unknown name in an assignment or a goal."""
    lesson_names = list_lesson_names(course)
    for name in lesson_names:
        try:
            read_lesson(course, name)
        except UserError as error:
            yield str(error)
    # An invalid deck or quiz is reported by its own check.
    with log_and_suppress(UserError, action="check the names in the assignments"):
        decks = load_decks(course)
        for assignment in course.assignments.values():
            yield from find_unknown_names(course, assignment, decks)
    with log_and_suppress(UserError, action="check the lessons of the goals"):
        for quiz_name, path in find_quiz_paths(course).items():
            for goal in open_quiz(course, quiz_name).goals.values():
                location = f"{path.name}'s goal {goal.id}"
                yield from report_unknown_names(location, "lesson", goal.lessons, lesson_names)


def find_lesson_warnings(course: Course) -> Iterator[str]:
    """Yield warnings about files that are not lessons, and links that a handout would break."""
    lesson_paths = {get_lesson_path(course, name) for name in list_lesson_names(course)}
    for path in iter_visible_files(get_lessons_directory(course)):
        if path not in lesson_paths and not path.name.startswith("_"):
            yield (
                f"{path.relative_to(course.root).as_posix()} is not a lesson, so neither students "
                "nor solutions get it. Name it exercises/lessons/NAME.md, or move it."
            )
    with log_and_suppress(UserError, action="check the links of the assignments"):
        for assignment in course.assignments.values():
            yield from _find_omitted_targets(course, assignment)


def _find_omitted_targets(course: Course, assignment: Assignment) -> Iterator[str]:
    """Yield a warning for the lessons, and one for the cards, that `assignment` only refers to."""
    if assignment.lessons is None and assignment.decks is None:
        return
    exercises = [course.exercises[name] for name in assignment.exercises]
    goals = [
        goal
        for name in list_quiz_names(course, assignment)
        for goal in open_quiz(course, name).goals.values()
    ]
    card_lists = [
        *(goal.cards for goal in goals),
        *(exercise.cards for exercise in exercises),
        *(mistake.cards for exercise in exercises for mistake in exercise.load_mistakes()),
    ]
    decks = load_decks(course)
    card_ids = {entry.id for deck in decks for entry in deck.entries}
    linked_cards = card_ids.intersection(card for cards in card_lists for card in cards)
    linked_lessons = {*assignment.exercises, *(name for goal in goals for name in goal.lessons)}
    linked_lessons &= {*list_lesson_names(course)}
    for key, omitted_names in (
        ("lessons", linked_lessons.difference(select_lesson_names(course, assignment))),
        ("cards", linked_cards - select_card_ids(assignment, decks)),
    ):
        if omitted_names:
            yield (
                f"the assignment {assignment.name} refers to {key} that its handout omits: "
                f"{', '.join(sorted(omitted_names))}. Add them to its '{key}:'."
            )
