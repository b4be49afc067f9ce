"""The format of a review file: JSON Lines, with a header and then one mark or comment a line.

Git merges two such files by keeping the lines of both. That is safe, because an entry names those
that it replaces: an old line that a merge brings back is ignored, and two marks of one item of
which neither replaces the other are a conflict, which scoring reports.
"""

import math
from codecs import BOM_UTF8
from collections.abc import Iterable
from functools import cached_property
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.util.errors import UserError

REVIEW_FORMAT = 1
_CONFLICT_MARKERS = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")


class Header(Struct, frozen=True, omit_defaults=True):
    format: int
    student: str = ""  # the key in results.json
    ids: dict[str, str] = {}  # They identify the student if a roster later changes the key.


class Entry(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, dict=True
):
    """A mark if it has `item`, and otherwise a comment. One with no value only deletes others."""

    exercise: str
    item: str = ""
    level: str = ""
    # `points` of `out_of` is a fraction, which still applies after the item's points change.
    points: float | None = None
    out_of: float | None = None
    comment: str = ""
    file: str = ""
    line: int = 0
    cell: int = 0  # for a comment on a whole cell of a notebook, from 1
    location: str = ""
    code: str = ""
    answer: str  # the digest of the answer that was reviewed
    marker: str = ""
    time: str = ""  # ISO 8601, in UTC
    replaces: tuple[str, ...] = ()  # the IDs of all its predecessors

    def __post_init__(self) -> None:
        if self.points is not None and not (self.out_of and math.isfinite(self.out_of)):
            raise ValueError("`points` needs `out_of`, the item's points")
        if self.points is not None and not 0 <= self.points / (self.out_of or 1) <= 1:
            raise ValueError("`points` must be between 0 and `out_of`")
        if (self.points is not None) + bool(self.level) + bool(self.comment) > 1:
            raise ValueError("an entry has only one of `points`, `level` and `comment`")
        if self.has_value and bool(self.item) == bool(self.comment):
            raise ValueError("`points` and `level` need an `item`, and a `comment` has none")

    @cached_property
    def id(self) -> str:
        """A digest of the content, so an edit by hand makes a new entry."""
        return blake2b(msgspec.json.encode(self), digest_size=5).hexdigest()

    @property
    def has_value(self) -> bool:
        return bool(self.level or self.comment) or self.points is not None


_HEADER_DECODER = msgspec.json.Decoder(Header, strict=False)
_ENTRY_DECODER = msgspec.json.Decoder(Entry, strict=False)  # An edit by hand may quote a number.
_KEYS_DECODER = msgspec.json.Decoder(dict[str, msgspec.Raw])


def find_header(content: bytes) -> Header | None:
    """Return the first valid header in `content`, which may be damaged elsewhere."""
    for line in content.removeprefix(BOM_UTF8).splitlines():
        try:
            return _HEADER_DECODER.decode(line)
        except (ValueError, RecursionError):
            continue  # `decode_entries` reports the line.
    return None


def decode_entries(content: bytes, path: Path) -> list[Entry]:
    """Return the entries of a review file. Raises UserError, which names `path` and the line."""
    entries, has_header = [], False
    for number, raw_line in enumerate(content.splitlines(), 1):
        if not (line := raw_line.removeprefix(BOM_UTF8).strip()):
            continue
        if line.startswith(_CONFLICT_MARKERS):
            raise UserError(
                "has a Git conflict marker. Delete each line that starts with <<<<<<<, |||||||, "
                "======= or >>>>>>>, and keep all the others: both markers' entries then count.",
                path,
                number,
            )
        try:
            if "format" not in _KEYS_DECODER.decode(line):
                entries.append(_ENTRY_DECODER.decode(line))
                continue
            version = _HEADER_DECODER.decode(line).format
        except (ValueError, RecursionError) as error:
            message = f"is not a valid entry ({error}). Correct it, and save the file as UTF-8."
            raise UserError(message, path, number) from None
        if version != REVIEW_FORMAT:
            raise UserError(f"has format {version}, which this Levelcheck cannot read.", path)
        has_header = True
    if entries and not has_header:
        raise UserError('has no header. Restore its first line, {"format": 1, ...}.', path)
    return entries


def encode_entries(header: Header, entries: Iterable[Entry]) -> bytes:
    """Return a review file, with the entries in an order that does not depend on the marker."""
    ordered = sorted(entries, key=lambda e: (e.exercise, not e.item, e.item, e.file, e.line, e.id))
    return b"".join(
        msgspec.json.format(msgspec.json.encode(value), indent=0) + b"\n"
        for value in (header, *ordered)
    )


def remove_replaced(entries: Iterable[Entry]) -> list[Entry]:
    """Return the distinct entries that no other replaces, oldest first."""
    entries_by_id = {entry.id: entry for entry in entries}
    replaced_ids = {entry_id for entry in entries_by_id.values() for entry_id in entry.replaces}
    remaining = (entry for entry in entries_by_id.values() if entry.id not in replaced_ids)
    return sorted(remaining, key=lambda entry: (entry.time, entry.id))
