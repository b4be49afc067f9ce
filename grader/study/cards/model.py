"""Cards and their review state.

These named tuples are also database rows: their field names are SQL column names.
"""

from enum import IntEnum
from typing import NamedTuple

CardKey = tuple[str, int]


class Rating(IntEnum):
    AGAIN = 1
    HARD = 2
    GOOD = 3
    EASY = 4


class Card(NamedTuple):
    """One question. A two-way entry of a deck makes two, and a cloze one for each gap number."""

    id: str
    side: int  # 1, or 2 for the reverse of a two-way card, or N for the gaps marked cN
    deck: str
    question: str
    answer: str
    note: str
    accepted: str  # one answer per line; empty unless the answer is typed

    @property
    def key(self) -> CardKey:
        """The card's key in the review log. It omits the deck, so a card can change decks."""
        return self.id, self.side


class ReviewState(NamedTuple):
    """A card's scheduling state. Days are study days; the defaults describe a new card."""

    reviews: int = 0
    misses: int = 0  # the number of days on which the first rating was AGAIN
    stability: float | None = None
    difficulty: float | None = None
    last_day: int | None = None
    due_day: int | None = None
    brought_forward: bool = False

    def is_due(self, today: int) -> bool:
        return self.due_day is not None and self.due_day <= today
