"""Recognizes a student in the results of several assignments, whose keys may differ."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.submissions.roster import RosterEntry
from grader.submissions.roster_matching import (
    Student,
    get_name_variants,
    match_gradebook_entries,
    normalize_id,
)
from grader.util.tables import Row

_PARTICIPANT_ID_KIND = "moodle"  # Moodle numbers the participants of each assignment anew.


@dataclass(eq=False)
class LinkedClass:
    """The students of one assignment. A person is an index in `StudentLinker.people`."""

    keys_by_person: dict[int, str] = field(default_factory=dict)
    identifier_kinds: set[str] = field(default_factory=set)


class StudentLinker:
    """Merges the students of each class into `people`, by the rules that match a roster."""

    def __init__(self) -> None:
        self.people: list[Student] = []
        self._identifier_kinds: list[set[str]] = []  # by person
        self._classes: list[LinkedClass] = []

    def link_class(self, students: Sequence[Student], layout_name: str) -> LinkedClass:
        """Add `students`, who come from a download with the layout `layout_name`."""
        identities = [*map(_get_stable_identity, students)]
        # Canvas joins the words of a name, and such a name matches in only one direction.
        people_by_index = _match_students(identities, self.people)
        if len(people_by_index) < min(len(identities), len(self.people)):
            matched_people = {*people_by_index.values()}
            for candidate, index in _match_students(self.people, identities).items():
                if candidate not in matched_people:
                    people_by_index.setdefault(index, candidate)
        name_counts = Counter(_get_name_key(identity.name) for identity in identities)
        linked = LinkedClass()
        for index, (student, identity) in enumerate(zip(students, identities, strict=True)):
            kinds = {*identity.ids} or ({"key"} if identity.key else set())
            name_key = _get_name_key(identity.name)
            if name_key not in ("", "participant") and name_counts[name_key] == 1:
                kinds.add(f"name in {layout_name}")  # Another source may spell it differently.
            person = people_by_index.get(index) if kinds else None
            if person is None:
                person = len(self.people)
                self.people.append(identity)
                self._identifier_kinds.append(set())
            known = self.people[person]
            known.name, known.ids = known.name or identity.name, identity.ids | known.ids
            self._identifier_kinds[person] |= kinds
            linked.keys_by_person[person] = student.key
            linked.identifier_kinds.update(kinds)
        self._classes.append(linked)
        return linked

    def is_certainly_absent(self, person: int, linked: LinkedClass) -> bool:
        """Return whether `person`, who was not found in `linked`, would have been recognized."""
        shared_kinds = self._identifier_kinds[person] & linked.identifier_kinds
        if shared_kinds - {"key"}:
            return True
        classmates = {
            classmate
            for other in self._classes
            if person in other.keys_by_person
            for classmate in other.keys_by_person
        }
        if linked.keys_by_person.keys() <= classmates:
            return True  # Everyone in `linked` is known to be someone else.
        # Classes with no student in common name their directories differently, as in lab1-mquill.
        is_renamed = len(classmates) > 1 and classmates.isdisjoint(linked.keys_by_person)
        return bool(shared_kinds) and not is_renamed


def _get_stable_identity(student: Student) -> Student:
    """Return `student` without the identifiers that are valid for only one assignment."""
    ids = {kind: value for kind, value in student.ids.items() if kind != _PARTICIPANT_ID_KIND}
    number = student.ids.get(_PARTICIPANT_ID_KIND)
    is_participant_key = number and number in (student.key, student.key.rpartition("_")[2])
    key = next(iter(ids.values()), "") if is_participant_key else student.key
    return Student(key, student.name, ids)


def _match_students(students: list[Student], others: list[Student]) -> dict[int, int]:
    """Return the index in `others` of each index in `students` that matches exactly one."""
    entries = [*map(_to_roster_entry, others)]
    matches = match_gradebook_entries(students, entries)
    indexes = {id(student): index for index, student in enumerate(students)}
    return {
        indexes[id(matches[entry])]: other_index
        for other_index, entry in enumerate(entries)
        if entry in matches and not _is_different_person(matches[entry], others[other_index])
    }


def _to_roster_entry(person: Student) -> RosterEntry:
    # A key that is no ID is the name of a directory.
    directory_id = {} if person.key in ("", *person.ids.values()) else {"key": person.key}
    name = person.name or person.key
    return RosterEntry(name, person.ids | directory_id or {"key": ""}, "", Row(0, []))


def _is_different_person(first: Student, second: Student) -> bool:
    """Return whether a match is a coincidence, as of namesakes, or of maria and maria-lopez."""
    if not (first.ids or second.ids):
        first_name, second_name = (_get_name_key(s.name or s.key) for s in (first, second))
        return first_name != second_name and normalize_id(first.key) != normalize_id(second.key)
    shared_kinds = first.ids.keys() & second.ids.keys()
    return bool(shared_kinds) and all(
        normalize_id(first.ids[kind]) != normalize_id(second.ids[kind]) for kind in shared_kinds
    )


def _get_name_key(name: str) -> str:
    return min(get_name_variants(name), default="")
