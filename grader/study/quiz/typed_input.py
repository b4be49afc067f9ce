"""The checks on a typed line that apply to every kind of question."""

from grader.study.answer_parsing import AnswerParseError, normalize_text
from grader.study.quiz.attempts import MAX_ANSWER_LENGTH
from grader.util.text import escape_unprintable


def validate_typed_text(text: str) -> None:
    """Raise AnswerParseError if `text` cannot be stored as an answer."""
    if len(text) > MAX_ANSWER_LENGTH:
        raise AnswerParseError(f"That is longer than {MAX_ANSWER_LENGTH:,} characters. Shorten it.")
    if "\ufffd" in text or escape_unprintable(text) != text:
        raise AnswerParseError("That holds a character that cannot be read. Type it again.")


def is_skip_command(text: str) -> bool:
    """Return whether `text` skips the question. Raises AnswerParseError if it is blank."""
    if not (normalized := normalize_text(text)):
        raise AnswerParseError("Type an answer, ? if you do not know, or q to quit.")
    return normalized == "?"
