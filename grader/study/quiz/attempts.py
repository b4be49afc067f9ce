"""Stored quiz attempts: one JSON Lines file per attempt, with one line per answer.

The files are append-only, so a crash or a concurrent session cannot lose an earlier answer.
"""

import json
import os
import time
from pathlib import Path
from typing import Any, NamedTuple

from grader.course.layout import QUIZZES_DIRECTORY
from grader.course.model import Course
from grader.study.quiz.question import Response
from grader.util.errors import UserError
from grader.util.log import log_exception

FORMAT_VERSION = 1
MAX_ANSWER_LENGTH = 4000  # characters, as typed
SELF_ASSESSMENTS = ("right", "partly", "wrong")


class QuizAnswer(NamedTuple):
    """One saved answer. The field names are keys in attempt files and answer sheets."""

    question: str  # the question ID
    variant: int
    fingerprint: str
    response: Response
    own_mark: str = ""  # one of SELF_ASSESSMENTS, for an explain question


class AttemptSummary(NamedTuple):
    """The result of a finished attempt, for display only. The field names are stored keys."""

    score: float
    max_score: float
    passed: bool
    missed_goals: tuple[str, ...]


class QuizAttempt:
    def __init__(self, path: Path | None, seed: int, question_ids: list[str]) -> None:
        self.path = path  # None if the attempt is not saved
        self.seed = seed
        self.question_ids = question_ids
        self.answers: dict[str, QuizAnswer] = {}
        self.summary: AttemptSummary | None = None

    def record_answer(self, answer: QuizAnswer) -> None:
        self._append(answer._asdict())
        self.answers[answer.question] = answer

    def finish(self, summary: AttemptSummary) -> None:
        self._append(summary._asdict())
        self.summary = summary

    def _append(self, entry: dict[str, Any]) -> None:
        if self.path is None:
            return
        header = {"format": FORMAT_VERSION, "seed": self.seed, "questions": self.question_ids}
        entries = [entry] if self.path.exists() else [header, entry]
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("a", encoding="utf-8") as file:
            # The newline comes first, to terminate any partial line left by a crash.
            file.write("".join("\n" + json.dumps(line) for line in entries))
            file.flush()
            os.fsync(file.fileno())


def create_attempt(
    course: Course, quiz_name: str, seed: int, question_ids: list[str]
) -> QuizAttempt:
    """Return a new attempt. Its file is created when the first answer is recorded."""
    number = 1 + max((number for number, _ in _list_attempt_files(course, quiz_name)), default=0)
    course.create_state_directory()
    name = f"{number}-{time.strftime('%Y%m%d')}-{os.getpid()}.jsonl"
    return QuizAttempt(_get_attempts_directory(course, quiz_name) / name, seed, question_ids)


def load_attempts(course: Course, quiz_name: str) -> list[QuizAttempt]:
    """Return the attempts at `quiz_name`, oldest first."""
    return [
        attempt
        for _, path in _list_attempt_files(course, quiz_name)
        if (attempt := _load_attempt(path))
    ]


def load_latest_attempt(course: Course, quiz_name: str) -> QuizAttempt | None:
    paths = [path for _, path in _list_attempt_files(course, quiz_name)]
    return next(filter(None, map(_load_attempt, reversed(paths))), None)


def parse_answer(entry: object) -> QuizAnswer | None:
    """Return the answer in the JSON value `entry`, or None if it is not a valid answer."""
    match entry:
        case {
            "question": str(question),
            "variant": int(variant),
            "fingerprint": str(fingerprint),
            "response": list(response),
            "own_mark": str(own_mark),
        } if all(isinstance(part, str) for part in response) and own_mark in (
            "",
            *SELF_ASSESSMENTS,
        ):
            return QuizAnswer(question, variant, fingerprint, tuple(response), own_mark)
    return None


def _get_attempts_directory(course: Course, quiz_name: str) -> Path:
    return course.state_directory / QUIZZES_DIRECTORY / quiz_name


def _list_attempt_files(course: Course, quiz_name: str) -> list[tuple[int, Path]]:
    """Return the number and path of each attempt file, in ascending order."""
    prefixed_paths = [
        (path.name.partition("-")[0], path)
        for path in _get_attempts_directory(course, quiz_name).glob("*.jsonl")
    ]
    return sorted((int(number), path) for number, path in prefixed_paths if number.isdecimal())


def _load_attempt(path: Path) -> QuizAttempt | None:
    attempt = None
    for line in filter(None, path.read_bytes().split(b"\n")):
        try:
            entry = json.loads(line)
        except (ValueError, RecursionError):
            log_exception(f"parse a line of {path}")  # a partial line, left by a crash
            continue
        match entry:
            case {"format": version} if version != FORMAT_VERSION:
                raise UserError("was written by a newer Levelcheck. Upgrade to read it.", path)
            case {"seed": int(seed), "questions": list(question_ids)}:
                attempt = QuizAttempt(path, seed, question_ids)
            case {
                "score": float(score) | int(score),
                "max_score": float(max_score) | int(max_score),
                "passed": bool(passed),
                "missed_goals": list(missed_goals),
            } if attempt:
                attempt.summary = AttemptSummary(score, max_score, passed, tuple(missed_goals))
            case _ if attempt and (answer := parse_answer(entry)):
                attempt.answers[answer.question] = answer
    return attempt
