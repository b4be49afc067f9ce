"""Parsers for the filenames in each LMS's bulk download."""

import re
from collections.abc import Callable
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from grader.course.deadlines import parse_month
from grader.submissions.errors import UnreadableFileError
from grader.submissions.file_tree import TreeEntry
from grader.util.log import log_and_suppress


class UploadInfo(NamedTuple):
    """The student and the attempt that a top-level entry of a download belongs to."""

    key: str
    name: str
    ids: dict[str, str]
    filename: str = ""  # the original filename, if the LMS added a prefix
    submitted_at: datetime | None = None
    is_late: bool = False
    is_receipt: bool = False
    attempt_id: str = ""  # distinguishes attempts even if their times cannot be parsed


UploadsByEntry = dict[TreeEntry, list[UploadInfo]]  # one for each member of a group

_CANVAS_PATTERN = re.compile(
    r"(?P<name>[^\sA-Z]*?)(?:_(?P<late>LATE|late))?_(?P<user_id>\d+)_"
    r"(?:(?P<attachment_id>\d+)_(?P<filename>.+)|(?P<text_entry>(?:text|link)\.html))"
)
_CANVAS_ANONYMOUS_PATTERN = re.compile(
    r"(LATE_)?anon_([^\W_]+)_(?:\d+_(.+)|(?P<text_entry>(?:text|link)\.html))"
)
CANVAS_PATTERNS = (_CANVAS_ANONYMOUS_PATTERN, _CANVAS_PATTERN)
MOODLE_PATTERN = re.compile(
    r"(?P<name>.*?)(?:_(?P<number>\d+))?_+assignsubmission_[a-z]+(?:_(?P<filename>.*))?"
)
# The prefix is TITLE_LOGIN. A receipt has no filename.
_BLACKBOARD_PATTERN = re.compile(
    r"(?P<prefix>.+?_.+?)_attempt_(?P<timestamp>\d{4}(?:-\d\d){5})(?:_(?P<filename>.+)|\.txt)"
)
_RECEIPT_PATTERN = re.compile(r"[^:\n]+: *(?P<name>.*?) *\((?P<login>[^()\n]+)\)")
_MAX_RECEIPT_BYTES = 1_000_000
_BRIGHTSPACE_PATTERN = re.compile(
    r"(?P<user_id>\d+)-\d+ - (?P<name>.+?) - "
    r"(?:(?P<month>[A-Za-z]+)\.? (?P<day>\d\d?)"
    r"|(?P<day_first>\d\d?) (?P<month_second>[A-Za-z]+)\.?)"
    r",? (?P<year>\d{4}),? (?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(?:\s?(?P<am_pm>[AaPp])[Mm])?"
    r"(?: - (?P<filename>.+))?"
)
_BRIGHTSPACE_LOCALIZED_PATTERN = re.compile(r"(\d+)-\d+ - (.+?) - .*?\d{4}.*?(?: - (.+))?")


def parse_canvas_layout(entries: list[TreeEntry]) -> UploadsByEntry:
    uploads: UploadsByEntry = {}
    names_by_key: dict[str, str] = {}
    for entry in entries:
        if entry.is_directory:
            continue
        if match := _CANVAS_ANONYMOUS_PATTERN.fullmatch(entry.name):
            late, user_id, filename, text_entry = match.groups()
            uploads[entry] = [
                UploadInfo(user_id, "", {}, filename or text_entry, is_late=bool(late))
            ]
        elif match := _CANVAS_PATTERN.fullmatch(entry.name):
            upload = _make_canvas_upload(match)
            if names_by_key.setdefault(upload.key, upload.name) != upload.name:
                return {}  # In ada_2027_01_lab.zip and bob_2027_01_lab.zip, 2027 is no user ID.
            uploads[entry] = [upload]
    return uploads


def _make_canvas_upload(match: re.Match[str]) -> UploadInfo:
    name, late, user_id, attachment_id, filename, text_entry = match.groups()
    # In team_1_4821_993417_lab.py, the 1 is part of the name. Match again as team-1_4821_...
    rematch = _CANVAS_PATTERN.fullmatch(f"{name}-{match.string[match.start('user_id') :]}")
    if (
        rematch
        and rematch["name"] == f"{name}-{user_id}"
        and not late
        and len(user_id) < 3
        and len(rematch["attachment_id"] or "") >= len(attachment_id)
    ):
        return _make_canvas_upload(rematch)
    return UploadInfo(
        user_id, name, {"canvas": user_id}, filename or text_entry, is_late=bool(late)
    )


def parse_moodle_layout(entries: list[TreeEntry]) -> UploadsByEntry:
    matches = _match_entries(MOODLE_PATTERN, entries)
    names_by_number: dict[str, set[str]] = {}
    for match in matches.values():
        names_by_number.setdefault(match["number"], set()).add(match["name"])
    uploads: UploadsByEntry = {}
    for entry, match in matches.items():
        name, number, filename = match.groups()
        if not number:
            key = name
        elif len(names_by_number[number]) == 1:
            key = number
        else:  # Groups and participants are numbered independently, so numbers can collide.
            key = f"{name}_{number}"
        uploads[entry] = [
            UploadInfo(key, name, {"moodle": number} if number else {}, filename or "")
        ]
    return uploads


def parse_blackboard_layout(entries: list[TreeEntry]) -> UploadsByEntry:
    matches = _match_entries(_BLACKBOARD_PATTERN, entries)
    # Both the assignment's title and a login may contain underscores. A receipt gives the login.
    receipts = _read_blackboard_receipts(matches)
    titles = [prefix.removesuffix(login) for prefix, (_, login) in receipts.items()]
    title = _find_common_prefix(titles[:1] or [match["prefix"] for match in matches.values()])
    uploads: UploadsByEntry = {}
    for entry, match in matches.items():
        prefix, timestamp, filename = match.groups()
        if prefix in receipts:
            name, login = receipts[prefix]
        elif title and prefix.startswith(title):
            name, login = "", prefix.removeprefix(title)
        else:
            name, login = "", prefix.rpartition("_")[2]
        time = _try_make_datetime(*map(int, timestamp.split("-")))
        uploads[entry] = [
            UploadInfo(login, name, {"login": login}, filename or "", time, is_receipt=not filename)
        ]
    return uploads


def _read_blackboard_receipts(
    matches: dict[TreeEntry, re.Match[str]],
) -> dict[str, tuple[str, str]]:
    """Return the student's name and login, by filename prefix."""
    receipts = {}
    for entry, match in matches.items():
        prefix = match["prefix"]
        if not match["filename"] and entry.is_file and prefix not in receipts:
            with log_and_suppress(UnreadableFileError, action=f"read the receipt {entry.path!r}"):
                text = entry.read_bytes(_MAX_RECEIPT_BYTES).decode("utf-8-sig", "replace")
                receipt = _RECEIPT_PATTERN.match(text)
                if receipt and prefix.endswith(f"_{receipt['login']}"):
                    receipts[prefix] = receipt["name"], receipt["login"]
    return receipts


def _find_common_prefix(names: list[str]) -> str:
    """Return the longest common prefix of `names` that ends with an underscore."""
    columns = zip(*(name.split("_")[:-1] for name in names), strict=False)
    common_columns = takewhile(lambda words: len(set(words)) == 1, columns)
    return "".join(f"{words[0]}_" for words in common_columns)


def parse_brightspace_layout(entries: list[TreeEntry]) -> UploadsByEntry:
    uploads: UploadsByEntry = {}
    for entry in entries:
        if match := _BRIGHTSPACE_PATTERN.fullmatch(entry.name):
            user_id, name, filename = match.group("user_id", "name", "filename")
            time = _parse_brightspace_time(match)
        elif match := _BRIGHTSPACE_LOCALIZED_PATTERN.fullmatch(entry.name):
            user_id, name, filename = match.groups()
            time = None
        else:
            continue
        ids = {"brightspace": user_id}
        # Some sites put a login or a student number before the name.
        if login_match := re.fullmatch(r"(\S+) - (.+)|(\S*\d\S*) (.+)", name):
            ids["login"], name = filter(None, login_match.groups())
        attempt_id = entry.name.removesuffix(f" - {filename}")
        uploads[entry] = [
            UploadInfo(user_id, name, ids, filename or "", time, attempt_id=attempt_id)
        ]
    return uploads


def _parse_brightspace_time(match: re.Match[str]) -> datetime | None:
    month = parse_month(match["month"] or match["month_second"]) or 0
    hour = int(match["hour"])
    if match["am_pm"]:
        hour = hour % 12 + (12 if match["am_pm"] in "Pp" else 0)
    day = int(match["day"] or match["day_first"])
    return _try_make_datetime(int(match["year"]), month, day, hour, int(match["minute"]))


def _match_entries(
    pattern: re.Pattern[str], entries: list[TreeEntry]
) -> dict[TreeEntry, re.Match[str]]:
    return {entry: match for entry in entries if (match := pattern.fullmatch(entry.name))}


def _try_make_datetime(
    year: int, month: int, day: int, hour: int, minute: int, second: int = 0
) -> datetime | None:
    """Return None for an invalid date or an implausible year."""
    try:
        return datetime(year, month, day, hour, minute, second) if 1970 <= year < 3000 else None
    except ValueError:
        return None


# The first parser wins a tie. Canvas is last, since its pattern has the most false positives.
LAYOUT_PARSERS: dict[str, Callable[[list[TreeEntry]], UploadsByEntry]] = {
    "Moodle": parse_moodle_layout,
    "Blackboard": parse_blackboard_layout,
    "Brightspace": parse_brightspace_layout,
    "Canvas": parse_canvas_layout,
}
