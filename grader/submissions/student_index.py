"""Resolves an identifier that a teacher typed to at most one student."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.submissions.roster_matching import (
    Student,
    get_name_variants,
    has_conflicting_name,
    normalize_id,
)
from grader.util.text import truncate_text

_ID_KINDS = (
    *("id", "login", "email", "folder", "name", "key"),
    *("canvas", "moodle", "moodle_user", "brightspace"),
)


class _IndexEntry(NamedTuple):
    kind: str
    value: str
    student: Student


def split_identifier(identifier: str) -> tuple[str | None, str]:
    """Return ("id", "102") for "id:102", and (None, "102") for "102"."""
    prefix, colon, value = identifier.partition(":")
    kind = prefix.strip().casefold()
    return (kind, value.strip()) if colon and kind in _ID_KINDS else (None, identifier)


class StudentIndex:
    """Looks up students by any of their IDs, their name or their key."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._entries_by_id: dict[str, list[_IndexEntry]] = {}
        self._students_by_name: dict[str, list[Student]] = {}
        for student in students:
            for kind, value in (*student.ids.items(), ("name", student.name), ("key", student.key)):
                self._entries_by_id.setdefault(normalize_id(value), []).append(
                    _IndexEntry(kind, value, student)
                )
            for variant in {*get_name_variants(student.name)}:
                self._students_by_name.setdefault(variant, []).append(student)

    def resolve_student(self, identifiers: Sequence[str], name: str = "") -> Student | None:
        """Return the student whom `identifiers[0]` names, if any.

        The other identifiers and `name` only confirm the match. Raises ValueError, with advice,
        if the first is ambiguous or another one names a different student."""
        identifier, *other_identifiers = identifiers
        entries = self._find_entries(identifier)
        if len(entries) > 1:
            choices = truncate_text(" or ".join(map(self._describe_entry, entries)), 400)
            raise ValueError(f"'{identifier}' could be {choices}. Say which, as in the brackets.")
        if not entries:
            return None
        (entry,) = entries
        candidates = {
            other: [match.student for match in self._find_entries(other)]
            for other in other_identifiers
        }
        candidates[name] = [
            student
            for variant in get_name_variants(name)
            for student in self._students_by_name.get(variant, ())
        ]
        for other, students in candidates.items():
            is_other_student = students and entry.student not in students
            if is_other_student or (
                other == name and has_conflicting_name(entry.student, entry.kind, name)
            ):
                raise ValueError(
                    f"'{identifier}' is {self._describe_entry(entry)}, but this row also names "
                    f"'{truncate_text(other, 80)}'. Correct one of them."
                )
        return entry.student

    def _find_entries(self, identifier: str) -> list[_IndexEntry]:
        """Return one entry for each student who matches.

        An exact match excludes an inexact one of the same kind only: the Moodle number 102 does
        not exclude the student ID 00102, from which a spreadsheet may have dropped the zeros."""
        kind, value = split_identifier(identifier)
        if normalize_id(value) not in self._entries_by_id:
            value = value.rstrip(".,;")  # as typed at the end of a sentence, or pasted from a list
        entries = [
            e for e in self._entries_by_id.get(normalize_id(value), ()) if kind in (None, e.kind)
        ]
        exact_kinds = {entry.kind for entry in entries if entry.value == value}
        entries_by_key: dict[str, _IndexEntry] = {}
        for entry in entries if value else ():
            if entry.value == value or entry.kind not in exact_kinds:
                entries_by_key.setdefault(entry.student.key, entry)
        return [*entries_by_key.values()]

    def _describe_entry(self, entry: _IndexEntry) -> str:
        """Return the student's name, with an identifier that matches nobody else."""
        identifier = f"{entry.kind}:{entry.value}"
        if len(self._find_entries(identifier)) > 1:
            identifier = f"key:{entry.student.key}"
        return f"{entry.student.name or entry.student.key} ({identifier})"
