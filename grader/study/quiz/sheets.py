"""Answer sheets: a student's submitted attempts, and their score against the teacher's quiz.

A sheet contains answers but no scores. The best attempt counts, finished or not.
"""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.study.quiz.attempts import (
    FORMAT_VERSION,
    MAX_ANSWER_LENGTH,
    QuizAnswer,
    QuizAttempt,
    parse_answer,
)
from grader.study.quiz.item import QuizItem
from grader.study.quiz.quizfile import Quiz
from grader.study.quiz.rules import MAX_ATTEMPTS
from grader.util.errors import UserError
from grader.util.text import escape_unprintable, format_count, round_score, truncate_text

MAX_BYTES = 4_000_000
MAX_SHEET_ATTEMPTS = MAX_ATTEMPTS


@dataclass(frozen=True)
class SelfAssessedAnswer:
    """An answer that the student assessed. It is reported separately and earns no points."""

    question_id: str
    text: str
    own_mark: str


@dataclass(frozen=True)
class SheetScore:
    score: float | None  # None if it cannot be determined; `notes` gives the reason
    max_score: float
    notes: tuple[str, ...] = ()
    self_assessed_answers: tuple[SelfAssessedAnswer, ...] = ()
    missed_goals: tuple[str, ...] = ()  # titles
    question_credits: dict[str, float] = field(default_factory=dict)  # from 0 to 1, by ID


@dataclass
class _AttemptScore:
    earned: float = 0.0
    undecided: float = 0.0  # the points of questions that changed after the attempt
    unanswered_count: int = 0
    notes: list[str] = field(default_factory=list)
    explained: list[SelfAssessedAnswer] = field(default_factory=list)
    missed_goals: tuple[str, ...] = ()
    question_credits: dict[str, float] = field(default_factory=dict)


class _SheetAttempt(NamedTuple):
    seed: int
    question_ids: set[str]
    answers: dict[str, QuizAnswer]  # by question ID


class _InvalidSheetError(Exception):
    """An unusable sheet. The message completes the sentence "The answer sheet ..."."""


def serialize_sheet(quiz_name: str, attempts: list[QuizAttempt]) -> bytes:
    """Return the sheet as JSON. Only the best and latest attempts are kept, to bound its size."""
    half = MAX_SHEET_ATTEMPTS // 2
    by_score = sorted(attempts, key=lambda attempt: attempt.summary.score if attempt.summary else 0)
    kept_attempts = [*by_score[-half:], *attempts[-half:]]
    return encode_sheet(quiz_name, [attempt for attempt in attempts if attempt in kept_attempts])


def encode_sheet(quiz_name: str, attempts: list[QuizAttempt]) -> bytes:
    entries = [
        {
            "seed": attempt.seed,
            "questions": attempt.question_ids,
            "answers": [answer._asdict() for answer in attempt.answers.values()],
        }
        for attempt in attempts
    ]
    return json.dumps({"format": FORMAT_VERSION, "quiz": quiz_name, "tries": entries}).encode()


def score_sheet(quiz: Quiz, sheet: bytes) -> SheetScore:
    """Return the score of the best attempt in `sheet`.

    The score is None if the sheet or quiz is invalid, or if a changed question could affect it.
    """
    max_score = round_score(quiz.max_score)
    try:
        results = [_score_attempt(quiz, attempt) for attempt in _parse_sheet(quiz, sheet)]
    except _InvalidSheetError as error:
        note = f"The answer sheet {error}, so it has no score. `grader submit` writes a new one."
        return SheetScore(None, max_score, (note,))
    except UserError as error:
        note = f"The quiz has a fault, so there is no score: {error}"
        return SheetScore(None, max_score, (note,))
    best = max(reversed(results), key=lambda result: round_score(result.earned + result.undecided))
    upper_bound = round_score(best.earned + best.undecided)
    # Of the attempts that reach the upper bound, prefer one without undecided points.
    for result in reversed(results):
        if not result.undecided and round_score(result.earned) == upper_bound:
            best = result
            break
    if best.unanswered_count:
        best.notes.append(
            f"The best try left {format_count(best.unanswered_count, 'question')} unanswered."
        )
    score = None if best.undecided else round_score(best.earned)
    return SheetScore(
        score,
        max_score,
        tuple(best.notes),
        tuple(best.explained),
        best.missed_goals,
        best.question_credits,
    )


def _parse_sheet(quiz: Quiz, sheet: bytes) -> list[_SheetAttempt]:
    if len(sheet) > MAX_BYTES:
        raise _InvalidSheetError(f"is larger than {MAX_BYTES // 10**6} MB")
    try:
        content = json.loads(sheet)
    except (ValueError, RecursionError):
        raise _InvalidSheetError("is not valid JSON") from None
    match content:
        case {"format": version} if version != FORMAT_VERSION:
            raise _InvalidSheetError(
                f"is not in format {FORMAT_VERSION}, the one that this Levelcheck reads"
            )
        case {"quiz": str(name)} if name != quiz.name:
            raise _InvalidSheetError(f"is for another quiz, '{_format_excerpt(name)}'")
        case {"format": _, "quiz": str(), "tries": list(attempts)} if (
            0 < len(attempts) <= MAX_SHEET_ATTEMPTS
        ):
            return [_parse_attempt(quiz, attempt) for attempt in attempts]
    raise _InvalidSheetError("is not laid out as Levelcheck writes one")


def _parse_attempt(quiz: Quiz, entry: object) -> _SheetAttempt:
    match entry:
        case {"questions": list(question_ids), "answers": list(answer_entries), **other_fields}:
            answers = {
                answer.question: answer for answer in map(parse_answer, answer_entries) if answer
            }
            has_valid_ids = all(isinstance(question_id, str) for question_id in question_ids)
            seed = other_fields.get("seed") if quiz.draw_count else 0
            if has_valid_ids and len(answers) == len(answer_entries) and type(seed) is int:
                return _SheetAttempt(seed, {*question_ids, *answers}, answers)
    raise _InvalidSheetError("holds a garbled or repeated answer")


def _score_attempt(quiz: Quiz, attempt: _SheetAttempt) -> _AttemptScore:
    """Score the items that the seed selects. The sheet's own list of IDs never selects any."""
    seed, question_ids, answers = attempt
    items = quiz.select_items(seed)
    result = _AttemptScore()
    earned_by_id = {}
    for item in items:
        answer, earned_before = answers.get(item.id), result.earned
        if not item.is_scored:
            if answer and answer.response:
                text = escape_unprintable(truncate_text(answer.response[0], MAX_ANSWER_LENGTH))
                result.explained.append(SelfAssessedAnswer(item.id, text, answer.own_mark))
        elif answer:
            _score_answer(item, answer, result)
        elif item.id in question_ids or (item.earlier_answers == "mark" and not quiz.draw_count):
            result.unanswered_count += 1
        elif quiz.draw_count:
            _score_unasked_draw(item, result)
        else:
            _score_changed_question(item, "was not in the quiz that the student took", result)
        earned_by_id[item.id] = result.earned - earned_before
        if answer and item.is_scored and item.points:
            result.question_credits[item.id] = round_score(earned_by_id[item.id] / item.points)
    result.missed_goals = tuple(
        goal.title
        for goal in quiz.goals.values()
        if not quiz.is_passing(
            sum(earned_by_id[item.id] for item in items if item.goal == goal.id),
            sum(item.points for item in items if item.goal == goal.id),
        )
    )
    if removed_ids := sorted(answers.keys() - {item.id for item in items}):
        excerpt = _format_excerpt(", ".join(removed_ids))
        scope = "this try's draw" if quiz.draw_count else "the quiz"
        result.notes.append(f"Not in {scope}, and so left out: {excerpt}.")
    return result


def _score_answer(item: QuizItem, answer: QuizAnswer, result: _AttemptScore) -> None:
    question = item.draw_question(answer.variant % item.variant_count)
    response = answer.response
    is_too_long = not question.options and sum(map(len, response)) > MAX_ANSWER_LENGTH
    is_valid = not response or (not is_too_long and question.is_valid_response(response))
    if answer.fingerprint != question.fingerprint():
        if item.earlier_answers != "mark":
            return _score_changed_question(item, "has changed since it was answered", result)
        if not is_valid:
            return _score_changed_question(
                item, "no longer offers the answer that was given", result
            )
        result.notes.append(f"Question '{item.id}' has changed, and is marked by its present key.")
    if not is_valid:
        result.notes.append(
            f"The answer to '{item.id}' is not one that the quiz accepts, so it earns nothing."
        )
    elif response:
        result.earned += item.points * question.compute_credit(response)
    return None


def _score_unasked_draw(item: QuizItem, result: _AttemptScore) -> None:
    """Leave undecided an item that the seed draws, but that the sheet says was not asked."""
    # `earlier_answers` does not apply: a student could claim its credit by editing the seed.
    result.undecided += item.points
    result.notes.append(
        f"Question '{item.id}' is drawn for this try but is not on the sheet, so there is no "
        "score yet. Either the sheet was edited, or the pool was: the teacher can restore 'draw' "
        f"and the questions' ids and goals in {item.node.path.name}."
    )


def _score_changed_question(item: QuizItem, change: str, result: _AttemptScore) -> None:
    """Credit the item if it has `earlier_answers: credit`, or else leave its points undecided."""
    if item.earlier_answers == "credit":
        result.earned += item.points
        result.notes.append(f"Question '{item.id}' {change}, and is given full credit.")
        return
    result.undecided += item.points
    remedies = "'earlier_answers: credit' (full points)"
    if not item.earlier_answers:
        remedies += " or 'earlier_answers: mark' (the present key)"
    result.notes.append(
        f"Question '{item.id}' {change}, so there is no score yet. The teacher can restore it, "
        f"or add {remedies} at line {item.node.line} of {item.node.path.name}."
    )


def _format_excerpt(text: str) -> str:
    return escape_unprintable(truncate_text(text, 120))
