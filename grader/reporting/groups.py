"""The groups of a class's wrong solutions, and the source of each group's shortest member."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from grader.course.layout import to_filename
from grader.reporting.outcomes import is_caused_by_import
from grader.reporting.output_directory import GROUPS_FILENAME, OUTPUT_STATE_DIRECTORY
from grader.results.failures import FailureReason, ProblemKind
from grader.results.models import ExerciseResult
from grader.results.records import ClassResults, StudentRecord
from grader.util.log import log_exception
from grader.util.source import find_dependencies

_FORMAT = 1
_MIN_LARGE_GROUP_SIZE = 2
_MAX_LARGE_GROUPS_PER_EXERCISE = 10
_SAMPLE_SIZE = 2
_IMPORT_PENALTY = 10**9  # sorts a member after all the others
_MAX_SOURCE_BYTES = 50_000
# Docstrings, comments and whitespace. It is approximate, since parsing every solution is slow.
_NON_CODE_PATTERN = re.compile(rb"""(?s)("{3}|'{3}).*?\1|#[^\r\n]*|\s+""")
_MATCHABLE_REASONS = (
    FailureReason.WRONG_VALUE,
    FailureReason.EXCEPTION,
    FailureReason.CHANGED_ARGUMENTS,
)


class GroupMember(msgspec.Struct, order=True):
    """Members sort by `code_size`, and then by `student_key`."""

    code_size: int  # includes the student's other files that the solution imports
    student_key: str
    source: bytes  # empty if it exceeds _MAX_SOURCE_BYTES


class ShortestMembers(msgspec.Struct):
    """The content of groups.json, from which `grader mistake` takes a solution."""

    format: int = _FORMAT
    by_group_id: dict[str, GroupMember] = {}  # An ID is specific to one exercise.

    def add_student(self, key: str, record: StudentRecord, files: dict[str, bytes]) -> None:
        for exercise_name, result in record.exercises.items():
            if result.group:
                member = _create_member(key, files, to_filename(exercise_name))
                if is_caused_by_import(result):  # Its own file may not have the group's fault.
                    member.code_size += _IMPORT_PENALTY
                shortest = self.by_group_id.get(result.group, member)
                self.by_group_id[result.group] = min(shortest, member)

    def encode(self) -> bytes:
        return msgspec.json.encode(self, order="deterministic")


def _create_member(key: str, files: Mapping[str, bytes], filename: str) -> GroupMember:
    if filename not in files:  # The class server's copy of the submission may be unreadable.
        return GroupMember(0, key, b"")
    sources = [files[name] for name in (filename, *find_dependencies(files, filename))]
    if len(sources[0]) > _MAX_SOURCE_BYTES:
        return GroupMember(sum(map(len, sources)), key, b"")
    code_size = sum(len(_NON_CODE_PATTERN.sub(b"", source)) for source in sources)
    return GroupMember(code_size, key, sources[0])


def read_shortest_members(output_directory: Path) -> dict[str, GroupMember]:
    """Return the members by group ID: none if the file is absent, damaged or of another format."""
    path = output_directory / OUTPUT_STATE_DIRECTORY / GROUPS_FILENAME
    try:
        stored = msgspec.json.decode(path.read_bytes(), type=ShortestMembers)
    except (OSError, msgspec.DecodeError):
        log_exception(f"read {path}")
        return {}
    return stored.by_group_id if stored.format == _FORMAT else {}


@dataclass
class BehaviorGroup:
    """The students whose solutions to one exercise are wrong in the same way."""

    exercise_name: str
    group_id: str
    shortest_member: GroupMember
    result: ExerciseResult  # the shortest member's
    student_keys: list[str]

    @property
    def command(self) -> str:
        """The command that makes a known mistake of this group, or "" if none can be made."""
        if explain_unconvertible_result(self.result):
            return ""
        return shlex.join(["grader", "mistake", self.exercise_name, self.group_id])


def explain_unconvertible_result(result: ExerciseResult) -> str:
    """Return why the group of `result` cannot become a known mistake, or "" if it may."""
    if result.mistake:
        return f"it is already the known mistake {result.mistake}"
    if result.status == "error":
        return "its files do not load"
    if result.problem_kind == ProblemKind.UNIMPLEMENTED:
        return "its function is not written"
    if any(test.exception_name == "NameError" for test in result.tests):
        return "it raises NameError, which has no single cause"
    if not result.example or result.example.reason not in _MATCHABLE_REASONS:
        return "it has no example that returns or raises, and a mistake is recognised by one"
    return ""


def find_large_groups(results: ClassResults, members: ShortestMembers) -> list[BehaviorGroup]:
    """Return each exercise's largest groups, in descending order of size."""
    groups = []
    for (name, group_id), keys in _select_large_groups(results).items():
        shortest = members.by_group_id[group_id]
        result = results.students[shortest.student_key].exercises[name]
        groups.append(BehaviorGroup(name, group_id, shortest, result, keys))
    return groups


def sample_group_members(
    results: ClassResults, load_files: Callable[[str], Mapping[str, bytes]]
) -> ShortestMembers:
    """Return the shortest of the first few members of each large group."""
    members = ShortestMembers()
    for (name, group_id), keys in _select_large_groups(results).items():
        members.by_group_id[group_id] = min(
            _create_member(key, load_files(key), to_filename(name)) for key in keys[:_SAMPLE_SIZE]
        )
    return members


def _select_large_groups(results: ClassResults) -> dict[tuple[str, str], list[str]]:
    """Return the student keys by exercise name and group ID, the largest group first."""
    groups: dict[tuple[str, str], list[str]] = {}
    for key, record in results.students.items():
        for name, result in record.exercises.items():
            if result.group and not is_caused_by_import(result):
                groups.setdefault((name, result.group), []).append(key)
    large_groups = {}
    group_counts: Counter[str] = Counter()
    for (name, group_id), keys in sorted(groups.items(), key=lambda g: (-len(g[1]), g[0][1])):
        group_counts[name] += 1
        is_among_largest = group_counts[name] <= _MAX_LARGE_GROUPS_PER_EXERCISE
        if is_among_largest and len(keys) >= _MIN_LARGE_GROUP_SIZE:
            large_groups[name, group_id] = keys
    return large_groups
