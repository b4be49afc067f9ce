"""The base class of all question types."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random
from typing import ClassVar, TypeVar

T = TypeVar("T")

# An answer as option texts, never labels, so that it is independent of the shuffle order.
# An empty tuple means that the question was skipped.
Response = tuple[str, ...]


class Question(ABC):
    """One concrete question with its answer key. Any template has already been rendered."""

    kind: ClassVar[str]
    options: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()  # the numbered rows of a match question

    def __init__(self, prompt: str) -> None:
        self.prompt = prompt
        self.explanation = ""
        self.mistakes: dict[str, str] = {}  # feedback by incorrect answer

    @abstractmethod
    def get_instruction(self) -> str:
        """Return the sentence that tells the student how to answer."""

    @abstractmethod
    def parse_response(self, text: str, options_by_label: dict[str, str]) -> Response:
        """Parse the typed `text` into a response, or raise AnswerParseError."""

    @abstractmethod
    def is_valid_response(self, response: Response) -> bool:
        """Return whether `parse_response` could have returned `response`."""

    @abstractmethod
    def compute_credit(self, response: Response) -> float:
        """Return the fraction of the points, from 0 to 1, that a valid `response` earns."""

    @abstractmethod
    def format_solution(self) -> str:
        """Return the correct answer, formatted for display."""

    def format_response(self, response: Response) -> str:
        """Return a valid `response`, formatted for display."""
        return "; ".join(response)

    def get_feedback(self, response: Response) -> list[str]:
        """Return the feedback messages that apply to `response`."""
        return [self.mistakes[part] for part in response if part in self.mistakes]

    def shuffle_options(self, random: Random) -> dict[str, str]:
        """Return the options by label, in display order."""
        return {}

    def shuffle_secret_options(self, random: Random) -> dict[str, str]:
        """Like `shuffle_options`, but the order is independent of the key."""
        return self.shuffle_options(random)

    def parse_secret_response(self, text: str, options_by_label: dict[str, str]) -> Response:
        """Like `parse_response`, but whether and how it fails is independent of the key."""
        return self.parse_response(text, options_by_label)

    def get_fingerprint_parts(self) -> list[str]:
        """Return everything that the student is shown, and nothing of the key."""
        return [self.kind, self.prompt, *self.rows, *sorted(self.options)]

    def fingerprint(self) -> str:
        """Return a digest that changes with the question, but not with its key or explanation.

        Attempts and answer sheets store this value, so the algorithm must not change.
        """
        content = "\0".join(" ".join(part.split()) for part in self.get_fingerprint_parts())
        return compute_digest(content)


def compute_digest(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def shuffle_items(items: Iterable[T], random: Random) -> list[T]:
    # Of Random's methods, only random() is guaranteed to be stable across Python versions.
    return sorted(items, key=lambda _: random.random())
