"""The states of pandas' scalars and date offsets."""

from typing import Any

from grader.sandbox.protocol.adapters.array_state import np
from grader.sandbox.protocol.adapters.state_adapter import (
    LazyModule,
    State,
    StateType,
    StateTypes,
    check_type,
)

pd = LazyModule("pandas")
_datetime = LazyModule("datetime")
_zoneinfo = LazyModule("zoneinfo")

_OFFSET_NAMES = (
    "Nano Micro Milli Second Minute Hour Day Week WeekOfMonth LastWeekOfMonth SemiMonthBegin "
    "SemiMonthEnd MonthBegin MonthEnd QuarterBegin QuarterEnd HalfYearBegin HalfYearEnd YearBegin "
    "YearEnd BusinessHour BusinessDay BusinessMonthBegin BusinessMonthEnd BQuarterBegin "
    "BQuarterEnd BHalfYearBegin BHalfYearEnd BYearBegin BYearEnd CustomBusinessHour "
    "CustomBusinessDay CustomBusinessMonthBegin CustomBusinessMonthEnd FY5253 FY5253Quarter "
    "Easter DateOffset"
)


def check_time_zone(zone: Any) -> Any:
    """Refuse a name: pandas would open the file that "dateutil/PATH" names."""
    if type(zone) is not _datetime.timezone:
        check_type(check_type(zone, _zoneinfo.ZoneInfo).key, str)
    return zone


def check_time_unit(unit: Any) -> str:
    if check_type(unit, str) not in ("s", "ms", "us", "ns"):
        raise ValueError("the time unit is not s, ms, us or ns")
    return str(unit)


def _get_offset_parts(offset: Any) -> State:
    options = {**offset.kwds}
    if (calendar := options.pop("calendar", None)) is not None:
        rebuilt = type(offset)(**options).calendar
        for name in ("weekmask", "holidays"):
            if not np.array_equal(getattr(calendar, name), getattr(rebuilt, name)):
                raise ValueError(f"the offset's calendar has its own {name}")
    return int(offset.n), bool(offset.normalize), tuple(options.items())


def _build_offset(cls: Any, count: int, normalize: bool, options: State) -> Any:
    option_types = (int, float, bool, str, type(None), np.int64, np.datetime64, pd.Timedelta)
    for _, option in check_type(options, tuple):
        for item in option if type(option) is tuple else (option,):
            check_type(item, *option_types, _datetime.time, _datetime.timedelta)
    return cls(check_type(count, int), check_type(normalize, bool), **dict(options))


_OFFSET = StateType(_get_offset_parts, _build_offset)
_OFFSET_TYPES = {f"offsets.{name}": _OFFSET for name in _OFFSET_NAMES.split()}
_OFFSETS = StateTypes("pandas", _OFFSET_TYPES)


def get_frequency_state(offset: Any) -> State | None:
    return None if offset is None else _OFFSETS.get_state(offset)


def build_frequency(state: State | None) -> Any:
    return None if state is None else _OFFSETS.build(state)


def _get_time_parts(value: Any) -> State:
    return int(value.asm8.view("i8")), value.unit


def _build_timestamp(cls: Any, ticks: int, unit: str, zone: Any, fold: int) -> Any:
    timestamp = cls(np.datetime64(check_type(ticks, int), check_time_unit(unit)))
    if zone is not None:
        return timestamp.tz_localize("UTC").tz_convert(check_time_zone(zone))
    return timestamp.replace(fold=1) if check_type(fold, int) else timestamp


def _build_timedelta(cls: Any, ticks: int, unit: str) -> Any:
    return cls(np.timedelta64(check_type(ticks, int), check_time_unit(unit)))


def _build_interval(cls: Any, left: Any, right: Any, closed: str) -> Any:
    for bound in (left, right):
        if not issubclass(type(bound), np.number):
            check_type(bound, int, float, pd.Timestamp, pd.Timedelta)
    return cls(left, right, check_type(closed, str))


def _get_timestamp_parts(value: Any) -> State:
    return *_get_time_parts(value), value.tz, value.fold


SCALAR_TYPES = {
    "NA": StateType(lambda _: (), lambda _: pd.NA),
    "NaT": StateType(lambda _: (), lambda _: pd.NaT),
    "Timestamp": StateType(_get_timestamp_parts, _build_timestamp),
    "Timedelta": StateType(_get_time_parts, _build_timedelta),
    "Period": StateType(
        lambda value: (value.ordinal, get_frequency_state(value.freq)),
        lambda cls, ordinal, freq: cls(
            ordinal=check_type(ordinal, int), freq=build_frequency(freq)
        ),
    ),
    "Interval": StateType(lambda value: (value.left, value.right, value.closed), _build_interval),
    **_OFFSET_TYPES,
}
