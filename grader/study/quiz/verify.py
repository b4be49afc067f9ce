"""Verification of quizzes: every file must load, and every variant must be valid."""

from collections.abc import Collection, Iterator

from grader.course.model import Course
from grader.study.quiz.item import QuizItem
from grader.study.quiz.quizfile import Quiz, load_quiz
from grader.study.sources import find_quiz_paths
from grader.util.errors import UserError
from grader.util.text import format_suggestion


def find_quiz_problems(course: Course, card_ids: Collection[str] | None) -> list[str]:
    """Return every problem in the quizzes. If `card_ids` is None, goals' cards are not checked."""
    try:
        paths = find_quiz_paths(course).values()
    except UserError as error:
        return [str(error)]
    problems: list[str] = []
    quizzes = []
    for path in paths:
        try:
            quizzes.append(load_quiz(path, course.policy.timezone))
        except UserError as error:
            problems.append(str(error))
    problems += [
        problem for quiz in quizzes for item in quiz.items if (problem := _check_variants(item))
    ]
    if card_ids is not None:
        problems += _find_unknown_cards(quizzes, card_ids)
    return problems


def _check_variants(item: QuizItem) -> str | None:
    """Draw every variant of `item`, and return the first problem or None."""
    try:
        questions = [item.draw_question(variant) for variant in range(item.variant_count)]
    except UserError as error:
        return str(error)
    solutions_by_fingerprint: dict[str, set[str]] = {}
    for question in questions:
        solutions_by_fingerprint.setdefault(question.fingerprint(), set()).add(
            question.format_solution()
        )
    if any(len(answers) > 1 for answers in solutions_by_fingerprint.values()):
        advice = "Show in the question every value that the answer depends on."
        return str(
            item.node.create_error(f"two draws read the same but have different answers. {advice}")
        )
    return None


def _find_unknown_cards(quizzes: list[Quiz], card_ids: Collection[str]) -> Iterator[str]:
    goals = [goal for quiz in quizzes for goal in quiz.goals.values()]
    for goal in goals:
        for card_id in goal.cards:
            if card_id not in card_ids:
                advice = format_suggestion(card_id, sorted(card_ids))
                yield str(goal.node.create_error(f"there is no card '{card_id}'. {advice}"))
