"""Study days, which start at 04:00 local time so that a session can run past midnight."""

from datetime import datetime, timedelta

_DAY_START = timedelta(hours=4)


def get_study_day(now: datetime) -> int:
    """Return the study day of `now` as an ordinal, as in `date.fromordinal`."""
    # Naive local time keeps the boundary at 04:00 across daylight saving changes.
    wall_clock = now.astimezone().replace(tzinfo=None)
    return (wall_clock - _DAY_START).toordinal()
