"""Statistics on a whole class, for the report and the terminal summary."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean
from typing import Literal, NamedTuple

from grader.course.exercise import Isolation
from grader.reporting.outcomes import (
    Outcome,
    format_mistake_label,
    get_own_mistake,
    get_tested_marks,
)
from grader.reporting.student_view import format_score_fraction
from grader.results.messages import format_rule_violation
from grader.results.models import ExerciseStatus
from grader.results.records import AttentionKind, ClassResults
from grader.results.reviews import ReviewStatus

# These are derived from the exercises' results, and are not stored.
_DerivedKind = Literal["disputed", "sandbox", "isolation", "stubs", "error", "forbidden", "partial"]
GroupKind = AttentionKind | ReviewStatus | _DerivedKind

_HISTOGRAM_BIN_COUNT = 10
_MAX_UNABRIDGED_LINES = 3
_UNATTEMPTED: set[Outcome] = {"missing", "not_started"}
# In descending order of severity.
_ATTENTION_HEADINGS: dict[GroupKind, str] = {
    "grader_error": "Grader errors",
    "disputed": "Disputed results, which need your decision",
    "unreadable": "Work that could not be read",
    "ambiguous": "More than one file could be the answer",
    "conflict": "Reviews that conflict",
    "stale": "Reviews of code that has since changed",
    "unmarked": "Rubrics that await marking",
    "unmatched": "Matches nobody",
    "missing": "Nothing handed in",
    "empty": "No answers in the hand-in",
    "stubs": "Only stubs handed in",
    "error": "Files that do not load",
    "forbidden": "Forbidden code",
    "partial": "Only some of the exercises",
    "sandbox": "Refused by the sandbox",
    "late": "Late",
    "check": "Worth a look",
    "isolation": "Graded in one process with the tests",
}


class AbridgedMessage(NamedTuple):
    """A message of any length. The last line of a long one usually names the repair."""

    first_lines: list[str]
    omitted_lines: list[str]
    last_lines: list[str]


def abridge_message(message: str) -> AbridgedMessage:
    lines = message.split("\n")
    if len(lines) <= _MAX_UNABRIDGED_LINES:
        return AbridgedMessage(lines, [], [])
    return AbridgedMessage(lines[:1], lines[1:-1], lines[-1:])


@dataclass
class AttentionGroup:
    """The messages of one kind that need the teacher's attention."""

    kind: GroupKind
    heading: str
    keys_by_message: dict[str, list[str]] = field(default_factory=dict)  # student keys by message

    @property
    def affected_count(self) -> int:
        """The number of affected students, plus the number of messages about no student."""
        student_keys = {key for keys in self.keys_by_message.values() for key in keys}
        return len(student_keys) + sum(not keys for keys in self.keys_by_message.values())


@dataclass
class ExerciseStatistics:
    name: str
    max_score: float
    scores: list[float] = field(default_factory=list)
    statuses: Counter[ExerciseStatus] = field(default_factory=Counter)  # without the excused
    keys_by_outcome: dict[Outcome, list[str]] = field(default_factory=dict)

    @property
    def mean(self) -> str:
        """The mean score as text, such as "7.5 / 10"."""
        return format_score_fraction(fmean(self.scores) if self.scores else None, self.max_score)


@dataclass
class CommonMistake:
    """A known mistake, and the students who made it."""

    exercise_name: str
    name: str
    advice: str
    student_keys: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        return format_mistake_label(self.exercise_name, self.name)


def group_attention_messages(results: ClassResults) -> list[AttentionGroup]:
    """Return the attention messages grouped by kind, the most severe kind first."""
    groups = {kind: AttentionGroup(kind, heading) for kind, heading in _ATTENTION_HEADINGS.items()}
    for item in results.attention:
        groups[item.kind].keys_by_message.setdefault(item.text, [])
    for key, record in results.students.items():
        review_statuses = {review.problem: review.status for review in record.reviews.values()}
        for item in record.attention:
            if item.kind != "grader_error":
                group = groups.get(review_statuses.get(item.text, item.kind), groups[item.kind])
                group.keys_by_message.setdefault(item.text, []).append(key)
        for name, result in record.exercises.items():
            if result.grader_problem:
                message = f"{name} could not be marked: {result.grader_problem}"
                group = groups["disputed" if result.is_disputed else "grader_error"]
                group.keys_by_message.setdefault(message, []).append(key)
            for rule in result.violated_rules:
                message = format_rule_violation(rule, f"{name}: a solution that did not pass")
                groups["sandbox"].keys_by_message.setdefault(message, []).append(key)
            if result.isolation == Isolation.SAME_PROCESS:
                message = (
                    f"{name} has `isolation: same_process`, so a solution written to cheat could "
                    "read its tests or forge a pass."
                )
                groups["isolation"].keys_by_message.setdefault(message, [])
    for kind, message, key in _iter_unfinished_work(results):
        groups[kind].keys_by_message.setdefault(message, []).append(key)
    return [group for group in groups.values() if group.keys_by_message]


def _iter_unfinished_work(results: ClassResults) -> Iterator[tuple[GroupKind, str, str]]:
    """Yield a kind, a message and a student key for each zero that no failed test explains.

    An exercise that the teacher has overridden or excused needs no more attention. One that nobody
    attempted has a single warning for the class.
    """
    absent_keys: dict[tuple[str, Outcome], list[str]] = {}
    attempted_names: set[str] = set()
    for key, record in results.students.items():
        marks = get_tested_marks(record)
        outcomes = {mark.outcome for mark in marks.values()} - {"excused"}
        attempted_names.update(n for n, mark in marks.items() if mark.outcome not in _UNATTEMPTED)
        if any(change.kind == "override" and not change.part for change in record.changes):
            continue
        unresolved = {name: mark.outcome for name, mark in marks.items() if not mark.is_overridden}
        if outcomes <= _UNATTEMPTED:
            if "not_started" in unresolved.values():
                yield "stubs", "No function has been written in any file.", key
            continue
        for name, outcome in unresolved.items():
            if outcome == "error":
                yield "error", f"{name} does not load.", key
            elif outcome == "forbidden":
                yield "forbidden", f"{name} uses something forbidden.", key
            elif outcome in _UNATTEMPTED and name not in record.extra_credit:
                absent_keys.setdefault((name, outcome), []).append(key)
    for (name, outcome), keys in sorted(absent_keys.items()):
        message = f"{name} {'was not handed in' if outcome == 'missing' else 'is still the stub'}."
        if name in attempted_names:
            yield from (("partial", message, key) for key in keys)


def get_final_scores(results: ClassResults) -> list[float]:
    """Return the final scores in ascending order, omitting students who have none."""
    return sorted(record.score for record in results.students.values() if record.score is not None)


def get_max_score(results: ClassResults) -> float:
    """Return the highest `max_score` of any student. An excusal can lower one student's."""
    return max((record.max_score for record in results.students.values()), default=0)


def compute_histogram(results: ClassResults) -> list[list[str]]:
    """Return the student keys for each tenth of `max_score`. A full score is in the last bin."""
    bins: list[list[str]] = [[] for _ in range(_HISTOGRAM_BIN_COUNT)]
    for key, record in results.students.items():
        if record.score is not None and record.max_score:
            # Rounding keeps floating-point error from moving a score into the bin below.
            index = int(round(_HISTOGRAM_BIN_COUNT * record.score / record.max_score, 9))
            bins[max(0, min(index, _HISTOGRAM_BIN_COUNT - 1))].append(key)
    return bins


def compute_exercise_statistics(results: ClassResults) -> list[ExerciseStatistics]:
    """Return each exercise's scores and outcomes, over the students who submitted.

    The scores include rubrics and overrides, and omit excused students.
    """
    exercises: dict[str, ExerciseStatistics] = {}
    for key, record in results.students.items():
        if not record.submitted:
            continue
        for name, mark in get_tested_marks(record).items():
            if name not in exercises:
                exercises[name] = ExerciseStatistics(name, mark.max_score)
            exercise = exercises[name]
            exercise.keys_by_outcome.setdefault(mark.outcome, []).append(key)
            if mark.outcome != "excused":
                exercise.statuses[record.exercises[name].status] += 1
            if mark.score is not None:
                exercise.scores.append(mark.score)
    return [*exercises.values()]


def find_common_mistakes(results: ClassResults) -> list[CommonMistake]:
    """Return the known mistakes that students made, the most frequent first."""
    mistakes: dict[tuple[str, str], CommonMistake] = {}
    for key, record in results.students.items():
        for name, result in record.exercises.items():
            if mistake := get_own_mistake(result):
                default = CommonMistake(name, mistake, result.advice)
                mistakes.setdefault((name, mistake), default).student_keys.append(key)
    return sorted(
        mistakes.values(),
        key=lambda mistake: (-len(mistake.student_keys), mistake.exercise_name, mistake.name),
    )
