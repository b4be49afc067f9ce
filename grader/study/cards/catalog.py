"""Search and suspension of cards. Both apply to a card ID, and so to all its sides."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from grader.course.model import Course
from grader.study.answer_parsing import normalize_text
from grader.study.cards.days import get_study_day
from grader.study.cards.history import ReviewHistory
from grader.study.cards.index import query_index
from grader.study.cards.model import Card
from grader.study.cards.queries import CardQueries


class CardListing(NamedTuple):
    card: Card  # the first side that matches
    is_suspended: bool


def search_cards(
    course: Course, decks: Sequence[str], search_text: str, suspended_only: bool, now: datetime
) -> list[CardListing]:
    """Return the cards whose ID or text contains every word of `search_text`, in deck order."""
    with ReviewHistory(course) as history:
        suspended_ids = history.get_suspended_ids()
        cards = query_index(
            course,
            history,
            lambda index: CardQueries(index, get_study_day(now), decks).list_with_suspended(),
        )
    words = normalize_text(search_text).casefold().split()
    listings: dict[str, CardListing] = {}
    for card in cards:
        is_suspended = card.id in suspended_ids
        fields = (card.id, card.question, card.answer, card.note, card.accepted)
        text = normalize_text(" ".join(fields)).casefold()
        if (is_suspended or not suspended_only) and all(word in text for word in words):
            listings.setdefault(card.id, CardListing(card, is_suspended))
    return [*listings.values()]


def set_cards_suspended(
    course: Course, card_ids: Sequence[str], is_suspended: bool, now: datetime
) -> list[str]:
    """Return the IDs whose state changed. If any ID is unknown, raise UserError and change none."""
    with ReviewHistory(course) as history:
        query_index(
            course,
            history,
            lambda index: CardQueries(index, get_study_day(now)).find_by_ids(card_ids),
        )
        history.check_writable()
        return history.set_suspended(card_ids, is_suspended, now)
