"""Loading of deck files, for study, verification and export."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from grader.course.model import Course
from grader.course.yaml_file import YamlNode, read_yaml
from grader.study.cards import cloze
from grader.study.cards.model import Card
from grader.study.sources import find_deck_paths
from grader.util.errors import UserError

MAX_TEXT_LENGTH = 5000

EntryKind = Literal["plain", "two-way", "cloze", "typed"]

_DECK_KEYS = ("title", "order", "cards")
_CARD_KEYS = ("id", "front", "back", "two_way", "cloze", "typed", "note")
_FORBIDDEN_KEYS: dict[EntryKind, tuple[str, ...]] = {
    "cloze": ("front", "back", "two_way", "typed"),
    "typed": ("back", "two_way"),
}


class DeckEntry(NamedTuple):
    """One item under `cards:`. It yields one Card for each side."""

    id: str
    line: int
    kind: EntryKind
    front: str  # for a cloze, the sentence with its gaps marked
    answers: tuple[str, ...]  # the back, or each accepted typed answer; none for a cloze
    note: str


class Deck(NamedTuple):
    name: str
    path: Path
    title: str
    order: float
    entries: list[DeckEntry]
    errors: list[UserError]

    def check_valid(self) -> "Deck":
        """Return this deck, or raise its first error: a skipped card would go unnoticed."""
        if self.errors:
            raise self.errors[0]
        return self

    def iter_cards(self) -> Iterator[Card]:
        for entry in self.entries:
            accepted = "\n".join(entry.answers) if entry.kind == "typed" else ""
            for side, question, answer in _iter_sides(entry):
                yield Card(entry.id, side, self.name, question, answer, entry.note, accepted)


def load_decks(course: Course) -> list[Deck]:
    """Return every deck in study order. Raise the first error."""
    decks = [read_deck(path).check_valid() for path in find_deck_paths(course).values()]
    for error in find_duplicate_ids(decks):
        raise error
    return sorted(decks, key=lambda deck: (deck.order, deck.name))


def find_duplicate_ids(decks: list[Deck]) -> Iterator[UserError]:
    first_locations: dict[str, str] = {}
    for deck in decks:
        for entry in deck.entries:
            if entry.id in first_locations:
                message = f"the id '{entry.id}' is already used in {first_locations[entry.id]}."
                yield UserError(f"{message} Give the newer card another.", deck.path, entry.line)
            first_locations.setdefault(entry.id, f"{deck.path.name}, line {entry.line}")


def read_deck(path: Path) -> Deck:
    """Parse a deck. Errors in single cards go to `Deck.errors`; file-level errors are raised."""
    fields = read_yaml(path).get_fields(_DECK_KEYS)
    if "cards" not in fields:
        raise UserError("needs 'cards:' at the start of a line, above the first card.", path, 1)
    title = " ".join(fields["title"].get_text().split()) if "title" in fields else ""
    order = fields["order"].get_number() if "order" in fields else math.inf
    deck = Deck(path.stem, path, title or path.stem, order, [], [])
    for node in fields["cards"].get_items():
        try:
            deck.entries.append(_read_entry(node))
        except UserError as error:
            deck.errors.append(error)
    return deck


def _read_entry(node: YamlNode) -> DeckEntry:
    fields = node.get_fields(_CARD_KEYS)

    def read_required(key: str, repair: str) -> str:
        if key not in fields or not (text := _read_text(fields[key])):
            raise fields.get(key, node).create_error(f"this card has no {key}. {repair}")
        return text

    card_id = read_required("id", "Add one that never changes, such as 'id: gini-formula'.")
    kind = _infer_kind(fields)
    answers: tuple[str, ...] = ()
    if kind == "cloze":
        front = read_required("cloze", "Write a sentence, with {{ }} around the words to hide.")
        try:
            cloze.parse_cloze(front)
        except ValueError as error:
            raise fields["cloze"].create_error(str(error)) from None
    else:
        front = read_required(
            "front", "Add 'front:' with the question, or 'cloze:' with a sentence."
        )
    if kind == "typed":
        answers = tuple(
            " ".join(_read_text(item).split()) for item in fields["typed"].get_alternatives()
        )
        if not answers or not all(answers):
            raise fields["typed"].create_error("an accepted answer is empty. Fill it in.")
    elif kind != "cloze":
        answers = (
            read_required("back", "Add 'back:' or 'typed:'. For gaps, make 'front' a 'cloze'."),
        )
    note = _read_text(fields["note"]) if "note" in fields else ""
    return DeckEntry(card_id, node.line, kind, front, answers, note)


def _infer_kind(fields: dict[str, YamlNode]) -> EntryKind:
    for kind, forbidden_keys in _FORBIDDEN_KEYS.items():
        if kind in fields:
            for key in filter(fields.__contains__, forbidden_keys):
                repair = "Remove it. Text to show after the answer goes under 'note'."
                raise fields[key].create_error(f"a {kind} card takes no '{key}'. {repair}")
            return kind
    return "two-way" if "two_way" in fields and fields["two_way"].get_boolean() else "plain"


def _read_text(node: YamlNode) -> str:
    text = node.get_text().rstrip()
    if len(text) > MAX_TEXT_LENGTH:
        raise node.create_error(
            f"is longer than {MAX_TEXT_LENGTH:,} characters. Split it into several cards."
        )
    return text if "\n" in text else text.lstrip()


def _iter_sides(entry: DeckEntry) -> Iterator[tuple[int, str, str]]:
    """Yield the side number, question and answer of each card of `entry`."""
    if entry.kind == "cloze":
        parts = cloze.parse_cloze(entry.front)
        for number in cloze.get_gap_numbers(parts):
            question = cloze.format_sentence(parts, number, is_revealed=False)
            yield number, question, cloze.format_sentence(parts, number, is_revealed=True)
    else:
        yield 1, entry.front, entry.answers[0]
        if entry.kind == "two-way":
            yield 2, entry.answers[0], entry.front
