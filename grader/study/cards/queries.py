"""Queries on the card index: due, new and weak cards, and their counts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.study.cards.index import CardIndex
from grader.study.cards.model import Card
from grader.study.sources import to_source_name
from grader.util.errors import UserError
from grader.util.text import format_suggestion

WEAK_STABILITY_DAYS = 7

_CARD_COLUMNS = ", ".join(Card._fields)
_DECK_ORDER = "rank, deck, position"
_IS_ACTIVE = "id NOT IN suspended"
_IS_DUE = f"due_day <= :today AND {_IS_ACTIVE}"
_IS_UNSEEN = f"due_day IS NULL AND {_IS_ACTIVE}"
_IS_WEAK = f"misses > 0 AND stability < {WEAK_STABILITY_DAYS} AND {_IS_ACTIVE}"
# One side reveals the others, so a new side is skipped on a day when another is due or reviewed.
_IS_NEW = f"""{_IS_UNSEEN} AND NOT EXISTS (
    SELECT 1 FROM cards AS other JOIN memories USING (id, side)
    WHERE other.id = cards.id AND (last_day = :today OR due_day <= :today)
)"""


class DeckCounts(NamedTuple):
    """The card counts of one deck. The field names are keys of `grader cards --json`."""

    name: str
    title: str
    cards: int
    due: int
    unseen: int
    weak: int
    suspended: int


class CardQueries:
    """Queries on the cards of `decks` (all decks if empty) on study day `today`."""

    def __init__(self, index: CardIndex, today: int, decks: Sequence[str] = ()) -> None:
        self._index = index
        self._today = today
        known_names = [
            name for (name,) in index.execute("SELECT deck FROM decks ORDER BY rank, deck")
        ]
        self._deck_parameters = {
            f"deck{position}": _resolve_deck_name(name, known_names)
            for position, name in enumerate(decks)
        }

    def list_due(self) -> list[Card]:
        """Return the due cards: those brought forward first, then the longest overdue."""
        return self._select_cards(
            _IS_DUE, f"ORDER BY brought_forward DESC, due_day, side, {_DECK_ORDER}"
        )

    def count_due(self) -> int:
        return int(self._select("count(*)", _IS_DUE)[0][0])

    def count_new_brought_forward(self) -> int:
        """Return the number of due cards with no review. They count towards the new-card limit."""
        # The subquery scans one table, which is much faster than the join in a large deck.
        condition = "(id, side) IN (SELECT id, side FROM memories WHERE reviews = 0)"
        return int(self._select("count(*)", f"{condition} AND {_IS_DUE}")[0][0])

    def list_new(self, limit: int) -> list[Card]:
        """Return unseen cards, one side of each: up to `limit`, less those brought forward."""
        limit -= self.count_new_brought_forward()
        # With min(), SQLite takes the other columns from the row that holds the minimum.
        suffix = f"GROUP BY id ORDER BY {_DECK_ORDER} LIMIT {max(0, limit)}"
        return [
            Card(*row[1:]) for row in self._select(f"min(side), {_CARD_COLUMNS}", _IS_NEW, suffix)
        ]

    def list_active(self) -> list[Card]:
        return self._select_cards(_IS_ACTIVE, f"ORDER BY {_DECK_ORDER}")

    def list_with_suspended(self) -> list[Card]:
        return self._select_cards("TRUE", f"ORDER BY {_DECK_ORDER}")

    def list_weak(self) -> list[tuple[Card, int]]:
        """Return each weak card with its miss count, highest first."""
        suffix = f"ORDER BY misses DESC, stability, {_DECK_ORDER}"
        return [
            (Card(*row[1:]), row[0])
            for row in self._select(f"misses, {_CARD_COLUMNS}", _IS_WEAK, suffix)
        ]

    def find_sides(self, card_id: str) -> list[Card]:
        return self._select_cards("id = :id", "ORDER BY side", id=card_id)

    def find_by_ids(self, card_ids: Sequence[str]) -> list[Card]:
        """Return every side of `card_ids`, ordered by side so that one card's sides are apart."""
        cards = []
        for card_id in dict.fromkeys(card_ids):
            if not (sides := self.find_sides(card_id)):
                known_ids = [row[0] for row in self._select("DISTINCT id", "TRUE")]
                deck_names = self._deck_parameters.values()
                scope = " in " + " or ".join(deck_names) if deck_names else ""
                suggestion = format_suggestion(card_id, known_ids)
                raise UserError(f"There is no card '{card_id}'{scope}. {suggestion}")
            cards += sides
        return sorted(cards, key=lambda card: card.side)

    def count_due_by_day(self) -> dict[int, int]:
        """Return the number of cards due on each future study day."""
        condition = f"due_day > :today AND {_IS_ACTIVE}"
        return dict(self._select("due_day, count(*)", condition, "GROUP BY due_day"))

    def count_by_deck(self) -> list[DeckCounts]:
        count_columns = (
            f"count(*) FILTER (WHERE {condition})"
            for condition in (_IS_DUE, _IS_UNSEEN, _IS_WEAK, f"NOT {_IS_ACTIVE}")
        )
        columns = f"deck, title, count(*), {', '.join(count_columns)}"
        rows = self._select(columns, "TRUE", "GROUP BY deck ORDER BY rank, deck")
        return [DeckCounts(*row) for row in rows]

    def _select_cards(self, condition: str, suffix: str, **parameters: str) -> list[Card]:
        return [Card(*row) for row in self._select(_CARD_COLUMNS, condition, suffix, **parameters)]

    def _select(
        self, columns: str, condition: str, suffix: str = "", **parameters: str
    ) -> list[Any]:
        if self._deck_parameters:
            condition += f" AND deck IN ({', '.join(f':{name}' for name in self._deck_parameters)})"
        return self._index.execute(
            f"""SELECT {columns} FROM cards JOIN decks USING (deck)
                LEFT JOIN memories USING (id, side) WHERE {condition} {suffix}""",
            {"today": self._today} | self._deck_parameters | parameters,
        ).fetchall()


def _resolve_deck_name(requested_name: str, known_names: list[str]) -> str:
    """Return the deck that `requested_name` refers to. It may be a path, in any letter case."""
    stem = to_source_name(requested_name)
    if stem in known_names:
        return stem
    for name in known_names:
        if name.casefold() == stem.casefold():
            return name
    suggestion = format_suggestion(stem, known_names)
    raise UserError(f"There is no deck '{requested_name}'. {suggestion}")
