"""Verification of a course's decks."""

from collections.abc import Iterator
from pathlib import Path

from grader.study.cards.deck import Deck, find_duplicate_ids, read_deck
from grader.util.errors import UserError


def find_deck_errors(paths: list[Path]) -> Iterator[UserError]:
    """Yield every error in the decks at `paths`, including IDs that two decks share."""
    decks = []
    for path in paths:
        try:
            deck = read_deck(path)
        except UserError as error:
            yield error
            continue
        decks.append(deck)
        yield from deck.errors
        if not deck.entries and not deck.errors:
            yield UserError("has no cards. Add one under 'cards:', or remove the file.", path, 1)
        yield from _find_duplicate_questions(deck)
    yield from find_duplicate_ids(decks)


def _find_duplicate_questions(deck: Deck) -> Iterator[UserError]:
    """Yield an error for each card whose question repeats that of an earlier card."""
    lines_by_id = {entry.id: entry.line for entry in deck.entries}
    ids_by_question: dict[str, str] = {}
    for card in deck.iter_cards():
        if (first_id := ids_by_question.setdefault(card.question, card.id)) != card.id:
            message = f"'{card.id}' asks the same as '{first_id}' on line {lines_by_id[first_id]}."
            yield UserError(f"{message} Reword one, or remove it.", deck.path, lines_by_id[card.id])
