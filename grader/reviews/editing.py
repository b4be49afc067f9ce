"""Pure functions that return the entries by which a marker changes one student's review."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.rubric import RubricItem
from grader.reviews.entries import Entry
from grader.reviews.scoring import ItemState, score_entry
from grader.util.text import format_score


class Choice(NamedTuple):
    """The value of a mark. With no field set, it clears the item."""

    level: str = ""
    points: float | None = None
    out_of: float | None = None


class Anchor(NamedTuple):
    """What a comment is about. With no field set, it is the whole answer."""

    file: str = ""
    line: int = 0
    cell: int = 0
    location: str = ""
    code: str = ""


class Editor:
    """Creates the entries of one action. They share their marker and their time."""

    def __init__(self, exercise_name: str, marker: str) -> None:
        time = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        self._template = Entry(exercise=exercise_name, answer="", marker=marker, time=time)

    def create_mark(
        self, digest: str, item: RubricItem, choice: Choice, replaced: Iterable[Entry] = ()
    ) -> Entry:
        return replace(self._create_entry(digest, replaced), item=item.id, **choice._asdict())

    def create_comment(
        self, digest: str, text: str, anchor: Anchor, replaced: Iterable[Entry] = ()
    ) -> Entry:
        """Return a comment or, if `text` is empty, an entry that only deletes `replaced`."""
        entry = self._create_entry(digest, replaced)
        return replace(entry, comment=text, **anchor._asdict()) if text else entry

    def _create_entry(self, digest: str, replaced: Iterable[Entry]) -> Entry:
        replaced_ids = {x for entry in replaced for x in (entry.id, *entry.replaces)}
        return replace(self._template, answer=digest, replaces=tuple(sorted(replaced_ids)))


def get_choice(entry: Entry) -> Choice:
    return Choice(entry.level, entry.points, entry.out_of)


def get_anchor(entry: Entry) -> Anchor:
    return Anchor(entry.file, entry.line, entry.cell, entry.location, entry.code)


def get_current_marks(state: ItemState) -> list[Entry]:
    """Return the marks that a new mark replaces. Those of other versions of the answer stay."""
    return [] if state.status == "stale" else state.entries


def format_version(marks: Iterable[Entry]) -> str:
    """Return a token that changes whenever anyone changes `marks`."""
    return ",".join(sorted(entry.id for entry in marks))


def describe_mark(item: RubricItem, entry: Entry) -> str:
    if entry.level:
        level = item.find_level(entry.level)
        return level.title if level else entry.level
    if entry.points is None:
        return "no mark"
    score = score_entry(item, entry)
    points, out_of = (entry.points, entry.out_of or 0) if score is None else (score, item.points)
    return f"{format_score(points)} of {format_score(out_of)}"
