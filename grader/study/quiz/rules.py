"""The keys of a quiz that the class server enforces, and each student's time under them."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from grader.course.deadlines import Duration, parse_datetime, parse_duration
from grader.course.yaml_file import YamlNode
from grader.util.log import log_and_suppress
from grader.util.text import truncate_text

LIMIT_KEYS = ("time_limit", "max_attempts", "opens", "closes")
RULE_KEYS = ("secret", *LIMIT_KEYS)
MAX_ATTEMPTS = 20  # as many as an answer sheet holds

_FACTOR_PATTERN = r"(?:\+ ?)?(x ?)?(\d{1,3}(?:[.,]\d+)?) ?(%|per ?cent|x)?"


class ExtraTime(NamedTuple):
    """An addition to a time limit: a fraction of the limit, plus a fixed duration."""

    fraction: float = 0.0
    duration: timedelta = timedelta()


class QuizSchedule(NamedTuple):
    """When one student can take a quiz, and for how long. The times are in UTC."""

    opens: datetime | None
    closes: datetime | None
    time_limit: timedelta | None

    def has_closed(self, now: datetime) -> bool:
        return self.closes is not None and now >= self.closes

    def compute_deadline(self, started_at: datetime) -> datetime | None:
        """Return when an attempt that began at `started_at` ends, or None if it never does."""
        limit_end = started_at + self.time_limit if self.time_limit else None
        return min(filter(None, (limit_end, self.closes)), default=None)


class QuizRules(NamedTuple):
    """Each field is None if the quiz file omits its key."""

    secret: bool | None = None
    time_limit: timedelta | None = None
    max_attempts: int | None = None
    opens: datetime | None = None
    closes: datetime | None = None

    @property
    def attempt_limit(self) -> int:
        """The attempts that the server allows. More than one would defeat a time limit."""
        return self.max_attempts or 1

    def build_schedule(
        self, extra_time: ExtraTime | None = None, extension: datetime | Duration | None = None
    ) -> QuizSchedule:
        """Return a student's schedule. Extra time also postpones `closes`, so that it is usable."""
        closes, time_limit = self.closes, self.time_limit
        addition = timedelta()
        if extra_time:
            addition = (time_limit or timedelta()) * extra_time.fraction + extra_time.duration
        if closes and extension:
            closes = extension if isinstance(extension, datetime) else extension.add_to(closes)
        elif isinstance(extension, Duration):  # The time limit is all that it can extend.
            addition += timedelta(days=extension.days) + extension.elapsed
        closes = closes and closes.astimezone(UTC) + addition
        time_limit = time_limit and time_limit + addition
        return QuizSchedule(self.opens and self.opens.astimezone(UTC), closes, time_limit)


def read_rules(fields: Mapping[str, YamlNode], timezone: tzinfo | None) -> QuizRules:
    """Return the rules in the top-level `fields` of a quiz. Raises UserError."""
    rules = QuizRules(
        fields["secret"].get_boolean() if "secret" in fields else None,
        _read_time_limit(fields["time_limit"]) if "time_limit" in fields else None,
        _read_max_attempts(fields["max_attempts"]) if "max_attempts" in fields else None,
        _read_opening_time(fields["opens"], timezone) if "opens" in fields else None,
        _read_time(fields["closes"], timezone) if "closes" in fields else None,
    )
    if rules.opens and rules.closes and rules.closes.timestamp() <= rules.opens.timestamp():
        raise fields["closes"].create_error("'closes' is not after 'opens'. Correct one of them.")
    return rules


def parse_extra_time(text: str) -> ExtraTime:
    """Parse '50%', '1.5x' or '15 minutes'. Raises ValueError with a message for the user."""
    match = re.fullmatch(_FACTOR_PATTERN, text.strip().casefold().replace("\u00d7", "x"))
    if match and bool(match[1]) != bool(match[3]):
        number = float(match[2].replace(",", "."))
        fraction = number - 1 if match[1] or match[3] == "x" else number / 100
        if 0 <= fraction <= 10:
            return ExtraTime(fraction)
    elif (duration := _parse_timedelta(text)) is not None:
        return ExtraTime(duration=duration)
    raise ValueError(
        f"'{truncate_text(text, 40)}' is not an amount of extra time. "
        "Write 50% or 1.5x for half as long again, or a length such as 15 minutes."
    )


def _parse_timedelta(text: str) -> timedelta | None:
    duration = parse_duration(text)
    return timedelta(days=duration.days) + duration.elapsed if duration else None


def _read_time_limit(node: YamlNode) -> timedelta:
    if not (time_limit := _parse_timedelta(node.get_text())):
        raise node.create_error(
            "expected a length of time with its unit, such as 30 minutes, "
            f"not '{truncate_text(node.get_text(), 40)}'."
        )
    return time_limit


def _read_max_attempts(node: YamlNode) -> int:
    node.get_number(1, MAX_ATTEMPTS)
    return node.get_integer(1)


def _read_opening_time(node: YamlNode, timezone: tzinfo | None) -> datetime:
    """Like `_read_time`, but a date alone means the start of that day."""
    with log_and_suppress(ValueError, action="read 'opens' as a date without a time"):
        return parse_datetime(f"{node.get_text()} 00:00", timezone)
    return _read_time(node, timezone)


def _read_time(node: YamlNode, timezone: tzinfo | None) -> datetime:
    try:
        return parse_datetime(node.get_text(), timezone)
    except ValueError as error:
        raise node.create_error(str(error)) from None
