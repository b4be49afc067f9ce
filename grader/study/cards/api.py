"""The interface of the cards package for the rest of Levelcheck."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from grader.course.model import Course
from grader.study.cards.days import get_study_day
from grader.study.cards.history import ReviewHistory
from grader.study.cards.index import CardIndex, query_index
from grader.study.cards.model import Card
from grader.study.cards.queries import CardQueries
from grader.study.sources import find_deck_paths
from grader.util.errors import UserError


class DueCardCounts(NamedTuple):
    due_count: int
    new_count: int  # capped by the remaining daily limit


def list_deck_files(course: Course) -> list[Path]:
    return [*find_deck_paths(course).values()]


def load_card_ids(course: Course) -> list[str]:
    """Return every card ID without writing any state. Raise UserError if a deck is invalid."""
    from grader.study.cards.deck import load_decks

    return [entry.id for deck in load_decks(course) for entry in deck.entries]


def verify_decks(course: Course) -> list[str]:
    """Return every error in every deck, each with its file and line."""
    from grader.study.cards.verify import find_deck_errors

    try:
        return [str(error) for error in find_deck_errors(list_deck_files(course))]
    except UserError as error:
        return [str(error)]


def count_due_cards(course: Course, now: datetime) -> DueCardCounts:
    """Return the numbers of due and new cards. Only changed decks are parsed."""
    today = get_study_day(now)
    with ReviewHistory(course) as history:
        new_card_quota = course.new_cards_per_day - history.count_new_cards_seen(today)

        def count_cards(index: CardIndex) -> DueCardCounts:
            queries = CardQueries(index, today)
            return DueCardCounts(queries.count_due(), len(queries.list_new(new_card_quota)))

        return query_index(course, history, count_cards)


def bring_cards_forward(course: Course, ids: Iterable[str], now: datetime) -> int:
    """Put the cards with `ids` first today, ignoring the new-card limit, and return their count.

    A suspended card is skipped. So is an unknown ID, which `grader verify` reports to the author.
    """
    requested_ids = [*dict.fromkeys(ids)]

    def find_requested_cards(index: CardIndex) -> list[list[Card]]:
        queries = CardQueries(index, get_study_day(now))
        suspended_ids = history.get_suspended_ids()
        active_ids = [card_id for card_id in requested_ids if card_id not in suspended_ids]
        return [sides for card_id in active_ids if (sides := queries.find_sides(card_id))]

    if not requested_ids:
        return 0
    with ReviewHistory(course) as history:
        keys = []
        for sides in query_index(course, history, find_requested_cards):
            reviewed_keys = [card.key for card in sides if history.get_state(card.key).reviews]
            keys += reviewed_keys or [sides[0].key]
        if keys:
            history.bring_forward(keys, now)
    return len(keys)
