"""The output of `grader quiz`: results, review advice, the quiz list and JSON."""

import json
from typing import Any

import click

from grader.cli.common import print_text
from grader.cli.quiz_display import show_paragraph
from grader.course.lessons import find_goal_lessons
from grader.course.model import Course
from grader.study.quiz.attempts import SELF_ASSESSMENTS
from grader.study.quiz.progress import QuizProgress
from grader.study.quiz.quizfile import Goal, Quiz
from grader.study.quiz.session import (
    QuizOutcome,
    QuizSession,
    ScoredAttempt,
    ScoreTotal,
    SessionQuestion,
)
from grader.util.text import format_count, format_score, round_score

JSON_FORMAT = 1


def show_quiz_list(progress: list[QuizProgress], as_json: bool) -> None:
    if as_json:
        quizzes = [
            {
                "name": quiz.name,
                "tries": quiz.attempt_count,
                "best": quiz.best._asdict() if quiz.best else None,
                "unfinished": quiz.unfinished,
            }
            for quiz in progress
        ]
        click.echo(json.dumps({"format": JSON_FORMAT, "quizzes": quizzes}, indent=2))
        return
    width = max(len(quiz.name) for quiz in progress)
    for quiz in progress:
        parts = []
        if quiz.best:
            status = "passed" if quiz.is_passed else "not passed yet"
            best_score = _format_score_out_of(quiz.best.score, quiz.best.max_score)
            parts.append(f"{status}, best {best_score}")
        if quiz.unfinished:
            parts.append("unfinished, {} of {} answered".format(*quiz.unfinished))
        print_text(f"{quiz.name:{width}}  {'; '.join(parts) or 'not tried'}")


def show_outcome(course: Course, session: QuizSession) -> None:
    outcome = session.compute_outcome()
    show_scores(session.quiz, outcome)
    _show_review(course, session, outcome)


def show_scores(quiz: Quiz, outcome: QuizOutcome) -> None:
    total = outcome.total
    print_text()
    if total.max_score:
        show_paragraph(
            f"Score: {_format_score_out_of(total.score, total.max_score)} "
            f"({format_score(100 * total.score / total.max_score)}%). "
            f"The pass mark is {format_score(100 * quiz.pass_mark)}%: "
            f"{'passed' if total.is_passing else 'not passed yet'}.",
            fg="green" if total.is_passing else "red",
            bold=True,
        )
    for goal, subtotal in outcome.goals:
        status = "met" if subtotal.is_passing else "NOT MET"
        score = _format_score_out_of(subtotal.score, subtotal.max_score)
        show_paragraph(goal.title, f"  {status:7} {score:>9}  ")
    assessments = [
        session_question.answer.own_mark
        for session_question in outcome.questions
        if session_question.answer
    ]
    if counts := [
        f"{assessments.count(assessment)} {assessment}"
        for assessment in SELF_ASSESSMENTS
        if assessment in assessments
    ]:
        show_paragraph(f"Marked by you, apart from the score: {', '.join(counts)}.")


def _show_review(course: Course, session: QuizSession, outcome: QuizOutcome) -> None:
    missed_numbers = [
        str(session_question.number)
        for session_question in outcome.questions
        if session_question.item.is_scored and session_question.credit < 1
    ]
    if not missed_numbers:
        return
    print_text()
    print_text("To review", bold=True)
    for goal in outcome.missed_goals:
        show_paragraph(" ".join(_build_advice(course, goal)), "  - ")
    noun = "question" if len(missed_numbers) == 1 else "questions"
    command = f" See `grader quiz {session.quiz.name} --review`." if session.is_saved else ""
    show_paragraph(f"The explanation of {noun} {', '.join(missed_numbers)}.{command}", "  - ")
    if outcome.missed_goals:
        _bring_cards_forward(course, outcome.missed_goals)


def _build_advice(course: Course, goal: Goal) -> list[str]:
    advice = [goal.review.strip() or f"{goal.title.rstrip('.')}."]
    if lessons := find_goal_lessons(course, goal.id, goal.lessons):
        advice.append(f"Read {' and '.join(f'`grader learn {name}`' for name in lessons)}.")
    if names := [
        exercise.name for exercise in course.exercises.values() if exercise.goal == goal.id
    ]:
        advice.append(f"Practise with: {', '.join(names)}.")
    return advice


def _bring_cards_forward(course: Course, missed_goals: list[Goal]) -> None:
    from datetime import UTC, datetime

    from grader.study.cards.api import bring_cards_forward

    cards = [card for goal in missed_goals for card in goal.cards]
    if cards and (card_count := bring_cards_forward(course, cards, datetime.now(UTC))):
        show_paragraph(
            f"`grader cards` now starts with {format_count(card_count, 'card')} on these goals.",
            "  - ",
        )


def format_json(session: ScoredAttempt) -> str:
    outcome = session.compute_outcome()
    result = {
        "format": JSON_FORMAT,
        "quiz": session.quiz.name,
        "seed": session.seed,
        "finished": outcome.is_finished,
        "pass_mark": session.quiz.pass_mark,
        **_serialize_total(outcome.total, "passed"),
        "goals": {
            goal.id: {"title": goal.title, **_serialize_total(subtotal, "met"), "cards": goal.cards}
            for goal, subtotal in outcome.goals
        },
        "questions": [
            _serialize_question(session_question)
            for session_question in outcome.questions
            if session_question.item.is_scored
        ],
        "explained": [
            _serialize_question(session_question)
            for session_question in outcome.questions
            if not session_question.item.is_scored
        ],
    }
    return json.dumps(result, indent=2)


def _serialize_total(subtotal: ScoreTotal, result_key: str) -> dict[str, Any]:
    return {
        "score": subtotal.score,
        "max_score": subtotal.max_score,
        result_key: subtotal.is_passing,
    }


def _serialize_question(session_question: SessionQuestion) -> dict[str, Any]:
    item, question, answer = (
        session_question.item,
        session_question.question,
        session_question.answer,
    )
    score_fields = {
        "score": round_score(session_question.credit * item.points),
        "max_score": item.points,
    }
    return {
        "id": item.id,
        "number": session_question.number,
        "type": question.kind,
        "goal": item.goal or None,
        "question": question.prompt,
        "rows": question.rows,
        "options": session_question.options_by_label,
        "response": answer.response if answer else None,
        "solution": question.format_solution() if answer else None,
        **(score_fields if item.is_scored else {"own_mark": (answer and answer.own_mark) or None}),
    }


def _format_score_out_of(score: float, max_score: float) -> str:
    return f"{format_score(score)} of {format_score(max_score)}"
