"""What an LMS records about a submission outside its download: time, draft state and due date."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from grader.course.deadlines import parse_datetime
from grader.submissions.roster import Roster, RosterEntry, find_maximum_grade_column
from grader.util.tables import normalize_heading

# Moodle's "Draft (not submitted)", in the languages whose wording is known.
_DRAFT_STATUS_PATTERN = re.compile(
    r"(?:draft|borrador|brouillon|entwurf|kladwerk|مسودة|草稿|下書き) ?"
    r"[(\N{FULLWIDTH LEFT PARENTHESIS}]",
    re.IGNORECASE,
)
# No other status of Moodle's has brackets, so this finds a draft in other languages.
_BRACKETED_STATUS_PATTERN = re.compile(
    r"(?:(?! - ).)+[(\N{FULLWIDTH LEFT PARENTHESIS}].+[)\N{FULLWIDTH RIGHT PARENTHESIS}]"
)


@dataclass(frozen=True)
class LmsStatus:
    """One student's submission status. A naive datetime is in the course's time zone."""

    submitted_at: datetime | None = None
    due: datetime | None = None  # the student's own, which applies if it is later than the course's
    is_late: bool = False
    is_draft: bool = False
    is_time_unknown: bool = False  # the LMS records a time, and it could not be read
    has_own_due: bool = False  # `due` also applies if it is earlier; None then means no deadline

    def format_notes(self, mentions_due: bool = True) -> list[str]:
        """Return sentences about this status, for the student and the teacher."""
        notes = []
        if self.is_draft:
            notes.append("The LMS lists this work as a draft that was not submitted.")
        if self.is_time_unknown:
            notes.append("The LMS's record has no readable hand-in time for this work.")
        if self.due and mentions_due:
            due = self.due.isoformat(" ", "seconds")
            notes.append(f"The due date in the LMS for this student is {due}.")
        return notes


def read_worksheet_statuses(roster: Roster) -> dict[RosterEntry, LmsStatus]:
    """Return each student's status if `roster` is a Moodle grading worksheet."""
    if roster.kind != "moodle worksheet":
        return {}
    headings = [normalize_heading(cell) for cell in roster.table.header.cells]
    time_index = None
    if "lastmodifiedsubmission" in headings:
        time_index = headings.index("lastmodifiedsubmission")
    elif "maximumgrade" not in headings and (index := find_maximum_grade_column(roster.table)):
        # In any language, only "Grade can be changed" lies between the maximum and the time.
        time_index = index + 2 if index + 2 < len(headings) else None
    statuses = {}
    for person in roster.entries:
        cells = person.row.cells
        if "status" in headings:
            status = cells[headings.index("status")]
        else:
            # The status follows the name, and precedes the group, if any, and three grade columns.
            candidates = cells[max(time_index - 5, 2) : time_index - 3] if time_index else []
            drafts = (
                *filter(_DRAFT_STATUS_PATTERN.match, cells[: time_index or 0]),
                *filter(_BRACKETED_STATUS_PATTERN.match, candidates),
            )
            status = next(iter(drafts), "")
        statuses[person] = _parse_status(status, None if time_index is None else cells[time_index])
    return statuses


def _parse_status(status: str, time_cell: str | None) -> LmsStatus:
    """Parse a worksheet row's status, whose parts Moodle joins with " - ", and its time."""
    parts = [part.strip().casefold() for part in status.split(" - ")]
    extensions = [part.partition(":")[2] for part in parts if part.startswith("extension granted")]
    due = _parse_local_time(extensions[0]) if extensions else None
    submitted_at = _parse_local_time(time_cell or "")
    if extensions and not due:
        submitted_at = None  # Compared with the course's due date, it could give a wrong penalty.
    return LmsStatus(
        submitted_at,
        due,
        is_late=any(part.endswith(" late") for part in parts),
        is_draft=bool(_BRACKETED_STATUS_PATTERN.match(status)) or parts[0] == "reopened",
        is_time_unknown=time_cell is not None and submitted_at is None,
    )


def _parse_local_time(cell: str) -> datetime | None:
    try:
        return parse_datetime(cell, UTC).replace(tzinfo=None) if ":" in cell else None
    except ValueError:
        return None
