"""Parsing due dates, time zones and late policies from course.yaml and adjustments.csv."""

import math
import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, tzinfo

from grader.course.yaml_file import YamlNode
from grader.util.text import truncate_text

# The keys of course.yaml that an assignment inherits from the top level.
POLICY_KEYS = ("due", "late", "count_quizzes", "attempt", "max_attempts", "show_scores")

_MONTHS = "january february march april may june july august september october november december"
_MAX_DATE_LENGTH = 40
_MAX_DURATION_DAYS = 10_000
_UNIT_NAMES = {"w": "weeks", "d": "days", "h": "hours", "m": "minutes", "s": "seconds"}
_DURATION_PATTERN = (
    r"(\d{1,6}(?:[.,]\d+)?) ?"
    r"(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)"
)
_TIME_OF_DAY_PATTERN = (
    r"(?:[ ,]+(?:at )?|t)(?P<hour>\d\d?)(?=:| ?[ap]\.?m)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?)? ?(?:(?P<meridiem>[ap])\.?m\.?)?"
    r" ?(?P<utc>z|utc|gmt)?(?P<offset>[+-]\d\d(?::?\d\d)?)?$"
)
_WEEKDAY_OR_ORDINAL_PATTERN = r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b"
# Names in the tz database that follow no region's clock. EST has no daylight saving time, and
# Etc/GMT-5 is five hours east of Greenwich.
_NON_REGIONAL_ZONE = (
    r"(?i)(?:etc/)?(?:gmt.*|greenwich)|[emh]st|[cemw]et|factory|localtime|posixrules"
    r"|(?:posix|right)/.*"
)


@dataclass(frozen=True)
class Duration:
    """A duration: calendar `days`, which keep the local time across a DST change, and `elapsed`."""

    days: int
    elapsed: timedelta

    def add_to(self, start: datetime) -> datetime:
        """Return `start` plus this duration, in the time zone of `start`."""
        same_local_time = start + timedelta(days=self.days)
        return (same_local_time.astimezone(UTC) + self.elapsed).astimezone(start.tzinfo)


@dataclass(frozen=True)
class LatePolicy:
    """The penalty for a late submission."""

    percent_per_period: float  # deducted for each started period
    period_unit: str = "day"  # the period: "day" or "hour"
    grace_period: Duration | None = None
    max_percent: float = 100.0  # the maximum total percentage
    penalty_base: str = "maximum"  # the base of the percentage: "maximum" or "mark"

    @property
    def has_penalty(self) -> bool:
        return bool(self.percent_per_period and self.max_percent)

    def count_late_periods(self, due: datetime, submitted_at: datetime) -> int:
        """Return the number of days or hours started since `due`, or 0 within the grace period.

        A day ends at the local time of `due`, so a day with a DST change has 23 or 25 hours.
        """
        grace_end = self.grace_period.add_to(due) if self.grace_period else due
        if compute_elapsed_time(grace_end, submitted_at) <= timedelta():
            return 0
        elapsed = compute_elapsed_time(due, submitted_at)
        if self.period_unit == "hour":
            return math.ceil(elapsed / timedelta(hours=1))
        day_count = max(elapsed.days, 1)
        while compute_elapsed_time(due + timedelta(days=day_count), submitted_at) > timedelta():
            day_count += 1
        return day_count


@dataclass(frozen=True)
class GradingPolicy:
    """The settings that turn an assignment's exercise scores into its final score."""

    timezone: tzinfo | None = None
    due: datetime | None = None
    late_policy: LatePolicy | None = None
    count_quizzes: bool = False
    counted_attempt: str = "latest"  # or "best"
    max_attempts: int | None = None
    show_scores: bool = False  # whether the server shows hidden scores before they are published


def compute_elapsed_time(start: datetime, end: datetime) -> timedelta:
    """Return the real time elapsed from `start` to `end`.

    `end - start` ignores DST changes if both have the same time zone.
    """
    return end.astimezone(UTC) - start.astimezone(UTC)


def read_grading_policy(fields: dict[str, YamlNode], inherited: GradingPolicy) -> GradingPolicy:
    """Return `inherited`, overridden by the `fields` of a course or of an assignment."""
    policy = inherited
    if "timezone" in fields:
        policy = replace(policy, timezone=_read_timezone(fields["timezone"]))
    if "due" in fields and fields["due"].get_text():
        try:
            due = parse_datetime(fields["due"].get_text(), policy.timezone)
        except ValueError as error:
            raise fields["due"].create_error(str(error)) from None
        policy = replace(policy, due=due, timezone=due.tzinfo)
    if "late" in fields:
        policy = replace(policy, late_policy=_read_late_policy(fields["late"], policy.late_policy))
    if "count_quizzes" in fields:
        policy = replace(policy, count_quizzes=fields["count_quizzes"].get_boolean())
    if "attempt" in fields:
        policy = replace(policy, counted_attempt=_read_choice(fields["attempt"], "latest", "best"))
    if node := fields.get("max_attempts"):
        is_unlimited = node.get_text().casefold() in ("none", "unlimited")
        policy = replace(policy, max_attempts=None if is_unlimited else node.get_integer(1))
    if node := fields.get("show_scores"):
        is_immediate = node.get_text().casefold() in ("immediate", "immediately")
        policy = replace(policy, show_scores=is_immediate or node.get_boolean())
    return policy


def parse_datetime(text: str, timezone: tzinfo | None) -> datetime:
    """Return the aware datetime in `text`. Raises ValueError with a message for the user.

    A date alone, or with 23:59, means the last second of that day.
    """
    normalized = " ".join(text.casefold().split())
    time_match = re.search(_TIME_OF_DAY_PATTERN, normalized)
    try:
        if time_match:
            date = _parse_date(normalized[: time_match.start()])
            timestamp = _combine_date_and_time(date, time_match)
        else:
            timestamp = _parse_date(normalized).replace(hour=23, minute=59, second=59)
    except (ValueError, OverflowError):
        raise ValueError(
            f"'{truncate_text(text, 40)}' is not a date that can be read in just one way. "
            "Write year-month-day, as in 2027-03-02 17:00."
        ) from None
    if timestamp.tzinfo:
        return timestamp.astimezone(timezone or timestamp.tzinfo)
    if timezone is None:
        raise ValueError(
            f"'{text}' has no time zone. Add a line such as 'timezone: Europe/London' "
            "to course.yaml."
        )
    return attach_timezone(timestamp, timezone, prefer_later=True)


def attach_timezone(local_time: datetime, timezone: tzinfo, *, prefer_later: bool) -> datetime:
    """Return the naive `local_time` as an aware datetime in `timezone`.

    If a DST change makes it ambiguous, the flag selects the later or the earlier instant.
    """
    candidates = [local_time.replace(tzinfo=timezone, fold=fold) for fold in (0, 1)]
    return (max if prefer_later else min)(candidates, key=datetime.timestamp)


def localize_time(time: datetime | None, timezone: tzinfo | None) -> datetime | None:
    """Return `time` in `timezone`, if there is one. A naive `time` is assumed to be in it."""
    if time is None or timezone is None:
        return time
    if time.tzinfo:
        return time.astimezone(timezone)
    return attach_timezone(time, timezone, prefer_later=False)


def parse_duration(text: str) -> Duration | None:
    """Return the duration in `text`, such as '2 days' or '1h 30m', or None if it is not one."""
    normalized = " ".join(text.casefold().removeprefix("+").split())
    if not re.fullmatch(f"0|(?:{_DURATION_PATTERN},? ?){{1,4}}", normalized):
        return None
    calendar_time, elapsed = timedelta(), timedelta()
    for number, unit in re.findall(_DURATION_PATTERN, normalized):
        component = timedelta(**{_UNIT_NAMES[unit[0]]: float(number.replace(",", "."))})
        if unit[0] in "wd":
            calendar_time += component
        else:
            elapsed += component
    if (calendar_time + elapsed).days >= _MAX_DURATION_DAYS:
        return None
    return Duration(calendar_time.days, elapsed + timedelta(seconds=calendar_time.seconds))


def parse_month(word: str) -> int | None:
    """Return 1 to 12 for an English month name of three letters or more, and otherwise None."""
    for number, name in enumerate(_MONTHS.split(), 1):
        if len(word) >= 3 and name.startswith(word.lower()):
            return number
    return None


def _parse_date(text: str) -> datetime:
    """Return midnight on the date in `text`. Raises ValueError if it is invalid or ambiguous."""
    text = re.sub(_WEEKDAY_OR_ORDINAL_PATTERN, "", text)
    if len(text) > _MAX_DATE_LENGTH:
        raise ValueError(f"the date is longer than {_MAX_DATE_LENGTH} characters")
    words = re.findall(r"[a-z]+", text)
    numbers = re.findall(r"\d+", text)
    if len(words) == 1 and (month := parse_month(words[0])):
        day, year = sorted(numbers, key=len)
    elif words:
        raise ValueError(f"{words} is not one month name")
    elif numbers and len(numbers[0]) == 4:
        year, month_text, day = numbers
        month = int(month_text)
    else:
        first, second, year = numbers
        month, larger = sorted((int(first), int(second)))
        if larger <= 12 and larger != month:
            raise ValueError(f"either {first} or {second} can be the month")
        day = str(larger)
    if len(year) != 4 or not "1970" <= year < "3000":
        raise ValueError(f"year {year} is not between 1970 and 2999")
    return datetime(int(year), month or 0, int(day))


def _combine_date_and_time(date: datetime, time_match: re.Match[str]) -> datetime:
    hour, minute = int(time_match["hour"]), int(time_match["minute"] or 0)
    if time_match["meridiem"]:
        if not 1 <= hour <= 12:
            raise ValueError(f"hour {hour} is not valid with am or pm")
        hour = hour % 12 + (12 if time_match["meridiem"] == "p" else 0)
    second = int(time_match["second"] or 0)
    if (hour, minute, second) in ((23, 59, 0), (24, 0, 0)):
        hour, minute, second = 23, 59, 59
    offset = time_match["offset"] or ("Z" if time_match["utc"] else "")
    return datetime.fromisoformat(f"{date.date()}T{hour:02}:{minute:02}:{second:02}{offset}")


def _read_timezone(node: YamlNode) -> tzinfo:
    import zoneinfo  # Imported lazily, since most commands never need it.

    name = node.get_text().strip().replace(" ", "_")
    advice = "Name a region and a city, such as Europe/London or America/New_York, or write UTC."
    if re.fullmatch(_NON_REGIONAL_ZONE, name):
        raise node.create_error(
            f"'{truncate_text(name, 40)}' does not follow a region's clock. {advice}"
        )
    try:
        return zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):  # Listing all zones is slow, so it comes second.
        canonical_names = {
            zone.casefold(): zone
            for zone in sorted(zoneinfo.available_timezones())
            if not re.fullmatch(_NON_REGIONAL_ZONE, zone)
        }
    folded_name = name.casefold()
    if folded_name in canonical_names:
        return zoneinfo.ZoneInfo(canonical_names[folded_name])
    import difflib

    matches = [zone for zone in canonical_names if zone.endswith(f"/{folded_name}")]
    # A lower cutoff would suggest another city, which may have another offset.
    matches += difflib.get_close_matches(folded_name, canonical_names, n=1, cutoff=0.9)
    if matches:
        advice = f"Did you mean '{canonical_names[matches[0]]}'?"
    raise node.create_error(f"there is no time zone '{truncate_text(name, 40)}'. {advice}")


def _read_late_policy(node: YamlNode, inherited: LatePolicy | None) -> LatePolicy | None:
    """Return `inherited`, overridden by the keys in `node`, or None if `node` disables it."""
    if isinstance(node.value, str) and node.value.casefold() in ("none", "no", "false", "off"):
        return None
    fields = node.get_fields(("penalty", "per", "grace", "cap", "of"))
    if "penalty" not in fields and inherited is None:
        raise node.create_error("a late policy needs a penalty, such as 'penalty: 10%'.")
    policy = inherited or LatePolicy(0)
    if "penalty" in fields:
        policy = replace(policy, percent_per_period=_read_percentage(fields["penalty"]))
    if "cap" in fields:
        policy = replace(policy, max_percent=_read_percentage(fields["cap"]))
    if "per" in fields:
        policy = replace(policy, period_unit=_read_choice(fields["per"], "day", "hour"))
    if "of" in fields:
        policy = replace(policy, penalty_base=_read_choice(fields["of"], "maximum", "mark"))
    if "grace" in fields:
        if (grace_period := parse_duration(fields["grace"].get_text())) is None:
            raise fields["grace"].create_error("expected a length of time, such as 15 minutes.")
        policy = replace(policy, grace_period=grace_period)
    return policy


def _read_percentage(node: YamlNode) -> float:
    """Return 10.0 for '10%'. The unit is required, since 10 could be points and 0.1 a fraction."""
    match = re.fullmatch(r"(\d+(?:[.,]\d+)?)\s*(?:%|per ?cent)", node.get_text().strip())
    if not match:
        raise node.create_error(
            f"expected a percentage such as 10%, not '{truncate_text(node.get_text(), 40)}'."
        )
    return YamlNode(match[1].replace(",", "."), node.path, node.line).get_number(0, 100)


def _read_choice(node: YamlNode, *choices: str) -> str:
    if (choice := node.get_text().casefold()) not in choices:
        raise node.create_error(
            f"expected {' or '.join(choices)}, not '{truncate_text(node.get_text(), 40)}'."
        )
    return choice
