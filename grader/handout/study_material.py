"""Selects the lessons and cards that a handout includes.

A card is never moved to another deck for a handout, since its Anki GUID depends on the deck's name.
"""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from grader.course.assignments import Assignment
from grader.course.lessons import get_lesson_path, list_lesson_names, read_lesson
from grader.course.model import Course
from grader.course.yaml_file import read_yaml
from grader.study.cards.deck import Deck, load_decks, read_deck
from grader.util.errors import UserError
from grader.util.log import log_and_suppress
from grader.util.text import format_suggestion


class StudyMaterial(NamedTuple):
    lessons: dict[Path, bytes]  # the content to release, by path in the course
    decks: dict[Path, bytes]


def select_study_material(course: Course, assignment: Assignment, directory: Path) -> StudyMaterial:
    """Return the lessons and decks of `assignment`, for the handout in `directory`.

    Cards that the handout already has stay in it. Raises UserError for an unknown name.
    """
    decks = load_decks(course)
    for problem in find_unknown_names(course, assignment, decks):
        raise UserError(problem)
    card_ids = select_card_ids(assignment, decks)
    released_decks = {}
    for deck in sorted(decks, key=lambda deck: deck.name):
        released_ids = _read_card_ids(directory / deck.path.relative_to(course.root))
        if released_ids or any(entry.id in card_ids for entry in deck.entries):
            released_decks[deck.path] = _render_deck(deck, card_ids | released_ids)
    lessons = {
        get_lesson_path(course, name): read_lesson(course, name).encode()
        for name in select_lesson_names(course, assignment)
    }
    return StudyMaterial(lessons, released_decks)


def select_lesson_names(course: Course, assignment: Assignment) -> list[str]:
    return list_lesson_names(course) if assignment.lessons is None else [*assignment.lessons]


def select_card_ids(assignment: Assignment, decks: list[Deck]) -> set[str]:
    """Return the IDs of the single cards of `assignment`, and of all the cards of its decks."""
    return {*assignment.cards} | {
        entry.id
        for deck in decks
        # `quizzes` may list a deck too.
        if assignment.decks is None or deck.name in (*assignment.decks, *assignment.quizzes)
        for entry in deck.entries
    }


def find_unknown_names(course: Course, assignment: Assignment, decks: list[Deck]) -> Iterator[str]:
    """Yield a message for each lesson, deck or card of `assignment` that does not exist."""
    location = f"course.yaml's assignment {assignment.name}"
    card_ids = [entry.id for deck in decks for entry in deck.entries]
    for kind, names, valid_names in (
        ("lesson", assignment.lessons, list_lesson_names(course)),
        ("deck", assignment.decks, [deck.name for deck in decks]),
        ("card", assignment.cards, card_ids),
    ):
        yield from report_unknown_names(location, kind, names or (), valid_names)


def report_unknown_names(
    location: str, kind: str, names: tuple[str, ...], valid_names: Collection[str] | None
) -> Iterator[str]:
    """Yield a message for each name that is not in `valid_names`, unless that is None."""
    for name in filter(None, names):
        if valid_names is not None and name not in valid_names:
            suggestion = format_suggestion(name, [*valid_names])
            yield f"{location} names the {kind} '{name}', which does not exist. {suggestion}"


def _read_card_ids(path: Path) -> set[str]:
    """Return the IDs in the deck at `path`, or none if it is absent or invalid."""
    with log_and_suppress(UserError, OSError, action=f"read the released deck {path}"):
        return {entry.id for entry in read_deck(path).entries}
    return set()


def _render_deck(deck: Deck, card_ids: set[str]) -> bytes:
    """Return the file of `deck` with only the cards in `card_ids`."""
    if all(entry.id in card_ids for entry in deck.entries):
        return deck.path.read_bytes()
    fields = {key.casefold(): node for key, node in read_yaml(deck.path).get_fields().items()}
    content = {key: node.to_builtins() for key, node in fields.items()}
    content["cards"] = [
        card
        for card, entry in zip(content["cards"], deck.entries, strict=True)
        if entry.id in card_ids
    ]
    return yaml.safe_dump(content, sort_keys=False, allow_unicode=True, width=100).encode()
