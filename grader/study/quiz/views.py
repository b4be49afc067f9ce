"""What a student sees of a question and of its answer, from a local quiz or from the server."""

from dataclasses import dataclass


@dataclass(frozen=True)
class QuestionView:
    """It has nothing of the key: not even the question's ID, which may be derived from it."""

    number: int
    points: float  # 0 for an unscored question
    prompt: str
    rows: tuple[str, ...]
    options_by_label: dict[str, str]
    instruction: str


@dataclass(frozen=True)
class AnswerView:
    points: float  # 0 for an unscored question
    response: str  # formatted; empty if the question was skipped
    credit: float
    feedback: tuple[str, ...]
    solution: str
    explanation: str
