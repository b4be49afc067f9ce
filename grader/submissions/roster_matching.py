"""Matches submissions to roster entries. A match must be unique in both directions."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from grader.results.records import AttentionItem
from grader.submissions.lms_status import LmsStatus, read_worksheet_statuses
from grader.submissions.models import Submission
from grader.submissions.roster import Roster, RosterEntry

# Numbers that an LMS assigns itself. One may equal another student's ID by coincidence.
_INTERNAL_ID_KINDS = ("canvas", "moodle", "moodle_user", "brightspace")
_ANONYMOUS_NAMES = ("", "participant")
_MAX_CANDIDATE_COUNT = 50
_MAX_NAME_WORD_COUNT = 12
_MIN_EMBEDDED_ID_LENGTH = 4


class Identity(Protocol):
    """The identifying fields of a Submission or a Student."""

    @property
    def key(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def ids(self) -> dict[str, str]: ...


@dataclass
class Student:
    """A student who has a submission, a roster entry or both."""

    key: str
    name: str = ""
    ids: dict[str, str] = field(default_factory=dict)
    submission: Submission | None = None
    is_on_roster: bool | None = None  # None without a roster
    attention: list[AttentionItem] = field(default_factory=list)
    lms_status: LmsStatus = field(default_factory=LmsStatus)


def match_roster(submissions: Sequence[Submission], roster: Roster | None) -> list[Student]:
    """Return everyone who has a submission or a roster entry, each with a unique key."""
    if roster is None:
        return [Student(s.key, s.name, s.ids, s) for s in submissions]
    matcher = _RosterMatcher(submissions, roster.entries)
    statuses = read_worksheet_statuses(roster)
    has_times = any(status.submitted_at or status.is_time_unknown for status in statuses.values())
    students = []
    for index, submission in enumerate(submissions):
        if index in matcher.group_indexes:
            continue  # Its members are added below.
        student = Student(submission.key, submission.name, submission.ids, submission)
        student.lms_status = LmsStatus(is_time_unknown=has_times)
        student.is_on_roster = index in matcher.entries_by_index
        if entry := matcher.entries_by_index.get(index):
            # A different participant number means that the worksheet is for another assignment.
            if statuses and submission.ids.get("moodle") in (None, entry.ids["moodle"]):
                student.lms_status = statuses[entry]
            student.name, student.ids = entry.name or student.name, entry.ids | student.ids
        else:
            student.attention.append(
                AttentionItem("unmatched", matcher.get_unmatched_reason(index))
            )
        students.append(student)
    used_keys = {student.key for student in students}
    key_kind = next(iter(submissions[0].ids), "") if submissions else ""
    for entry in roster.entries:
        matched_index = matcher.indexes_by_entry.get(entry)
        if matched_index is None or matched_index in matcher.group_indexes:
            key = _allocate_key(entry, key_kind, used_keys)
            student = Student(key, entry.name, entry.ids, is_on_roster=True)
            if matched_index is not None:
                student.submission = submissions[matched_index]
                student.lms_status = statuses.get(entry, LmsStatus())
            students.append(student)
    return sorted(students, key=lambda student: student.key)


def match_gradebook_entries(
    students: Sequence[Student], entries: Sequence[RosterEntry]
) -> dict[RosterEntry, Student]:
    """Return the student who matches each of a gradebook's `entries`, where there is one."""
    matcher = _RosterMatcher(students, entries)
    return {entry: students[index] for entry, index in matcher.indexes_by_entry.items()}


def _allocate_key(entry: RosterEntry, id_kind: str, used_keys: set[str]) -> str:
    """Add a unique key to `used_keys` and return it. The entry's ID of `id_kind` is preferred."""
    base_key = entry.ids.get(id_kind) or next(iter(entry.ids.values()), entry.name)
    key, suffix_number = base_key, 1
    while key in used_keys:
        suffix_number += 1
        key = f"{base_key} ({suffix_number})"
    used_keys.add(key)
    return key


class _RosterMatcher:
    """Matches the indexes of `identities` to `entries`, by the most reliable rule first."""

    def __init__(self, identities: Sequence[Identity], entries: Sequence[RosterEntry]) -> None:
        self.entries_by_index: dict[int, RosterEntry] = {}  # excludes group submissions
        self.group_indexes: set[int] = set()
        self.indexes_by_entry: dict[RosterEntry, int] = {}
        self._identities = identities
        self._entries = entries
        # A group's LMS number may equal a student's, so groups are excluded from the rules.
        groups = self._find_groups()
        self._unmatched_reasons = dict.fromkeys(
            groups, "Each member of this group has other work graded."
        )
        self._apply_rule(_get_exact_ids, _get_exact_entry_ids)
        self._apply_rule(_get_normalized_ids, _get_normalized_entry_ids)
        self._apply_rule(
            lambda identity: [_join_name_words(identity.name or identity.key)],
            lambda entry: get_name_variants(entry.name),
        )
        self._apply_rule(_get_embedded_ids, _get_normalized_entry_ids)
        for index, members in groups.items():
            if unmatched_members := [m for m in members if m not in self.indexes_by_entry]:
                self.indexes_by_entry |= dict.fromkeys(unmatched_members, index)
                self.group_indexes.add(index)

    def get_unmatched_reason(self, index: int) -> str:
        return self._unmatched_reasons.get(index, "This work matches nobody on the class list.")

    def _find_groups(self) -> dict[int, list[RosterEntry]]:
        """Return the members for the index of each identity that is named after a group."""
        members_by_group: dict[str, list[RosterEntry]] = {}
        for entry in self._entries:
            if group := _join_name_words(entry.group):
                members_by_group.setdefault(group, []).append(entry)
        if not members_by_group:
            return {}
        names = (_join_name_words(identity.name or identity.key) for identity in self._identities)
        return {
            index: members_by_group[name]
            for index, name in enumerate(names)
            if name in members_by_group and not name.isdigit()
        }

    def _apply_rule(
        self,
        get_identity_tokens: Callable[[Identity], Iterable[str]],
        get_entry_tokens: Callable[[RosterEntry], Iterable[str]],
    ) -> None:
        """Match each pending identity that shares a token with exactly one entry."""
        pending_indexes = [
            index
            for index in range(len(self._identities))
            if index not in self.entries_by_index and index not in self._unmatched_reasons
        ]
        if not pending_indexes:
            return
        entries_by_token: dict[str, list[RosterEntry]] = {}
        for entry in self._entries:
            for token in set(get_entry_tokens(entry)) - {""}:
                entries_by_token.setdefault(token, []).append(entry)
        candidate_indexes: dict[RosterEntry, list[int]] = {}
        for index in pending_indexes:
            identity = self._identities[index]
            matching_entries = {
                entry
                for token in get_identity_tokens(identity)
                for entry in entries_by_token.get(token, ())[:_MAX_CANDIDATE_COUNT]
                if not _is_false_match(identity, entry, token)
            }
            if len(matching_entries) > 1:
                reason = "This work could belong to several students on the class list."
                self._unmatched_reasons[index] = reason
            elif matching_entries:
                candidate_indexes.setdefault(matching_entries.pop(), []).append(index)
        for entry, indexes in candidate_indexes.items():
            if len(indexes) == 1 and entry not in self.indexes_by_entry:
                self.entries_by_index[indexes[0]] = entry
                self.indexes_by_entry[entry] = indexes[0]
            else:
                name = entry.name or next(iter(entry.ids.values()))
                reason = f"This work seems to be {name}'s, but so does another hand-in."
                self._unmatched_reasons |= dict.fromkeys(indexes, reason)


def _get_exact_ids(identity: Identity) -> list[str]:
    ids = identity.ids
    internal_ids = [f"{kind}:{value}" for kind, value in ids.items() if kind in _INTERNAL_ID_KINDS]
    return internal_ids or [*ids.values()] or [identity.key]


def _get_exact_entry_ids(entry: RosterEntry) -> list[str]:
    return [
        f"{kind}:{value}" if kind in _INTERNAL_ID_KINDS else value
        for kind, value in entry.ids.items()
    ]


def _get_normalized_ids(identity: Identity) -> list[str]:
    return [normalize_id(value) for value in (identity.key, *identity.ids.values())]


def _get_normalized_entry_ids(entry: RosterEntry) -> list[str]:
    ids = [value for kind, value in entry.ids.items() if kind not in ("moodle", "moodle_user")]
    email_local_part = entry.ids.get("email", "").partition("@")[0]
    return [normalize_id(value) for value in (*ids, email_local_part)]


def _get_embedded_ids(identity: Identity) -> list[str]:
    """Return the possible IDs in a directory name such as lab1-mquill or Quill_004821."""
    parts = [] if identity.ids else re.split(r"[\s_,()-]+", identity.key)
    return [normalize_id(part) for part in parts if len(part) >= _MIN_EMBEDDED_ID_LENGTH]


def get_name_variants(name: str) -> list[str]:
    """Return each rotation of the words in `name`: "maraquill" and "quillmara" for Mara Quill."""
    words = _split_name_words(name)[:_MAX_NAME_WORD_COUNT]
    return ["".join(words[start:] + words[:start]) for start in range(len(words))]


def normalize_id(value: str) -> str:
    """Return an ID casefolded and without leading zeros, which spreadsheets drop."""
    value = unicodedata.normalize("NFKC", value).strip().casefold()
    return (value.lstrip("0") or "0") if value.isdigit() else value


def _is_false_match(identity: Identity, entry: RosterEntry, token: str) -> bool:
    """Return whether the Canvas IDs or the names show that sharing `token` is a coincidence."""
    if identity.ids.get("canvas") and entry.ids.get("canvas"):
        return normalize_id(identity.ids["canvas"]) != normalize_id(entry.ids["canvas"])
    internal_ids = [
        normalize_id(v) for kind, v in identity.ids.items() if kind in _INTERNAL_ID_KINDS
    ]
    if token.rpartition(":")[2] not in internal_ids:
        return False
    # The number may belong to a group or to another assignment, so the names must agree.
    if "canvas" in identity.ids:  # Canvas removes the spaces from names.
        return has_conflicting_name(identity, "canvas", entry.name)
    if _join_name_words(identity.name) in _ANONYMOUS_NAMES:
        return False
    identity_words, entry_words = _split_name_words(identity.name), _split_name_words(entry.name)
    shared_word_count = len(set(identity_words) & set(entry_words))
    return shared_word_count < min(2, len(identity_words), len(entry_words))


def has_conflicting_name(identity: Identity, id_kind: str, name: str) -> bool:
    """Return whether `identity` matched by an LMS's internal ID but shares no word with `name`."""
    identity_name, words = _join_name_words(identity.name), _split_name_words(name)
    if id_kind not in _INTERNAL_ID_KINDS or not words or identity_name in _ANONYMOUS_NAMES:
        return False
    return not any(word in identity_name for word in words)


def _split_name_words(name: str) -> list[str]:
    """Return the words of `name`, casefolded and without accents."""
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    unaccented = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", unaccented)


def _join_name_words(name: str) -> str:
    return "".join(_split_name_words(name))
