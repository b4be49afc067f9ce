"""Library settings that change what code computes or raises, which a guest copies from a test."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

_DECIMAL_FIELDS = ("prec", "rounding", "Emin", "Emax", "capitals", "clamp")
_NUMPY_DEFAULTS = {"divide": "warn", "over": "warn", "under": "ignore", "invalid": "warn"}


class LibrarySettings(NamedTuple):
    """Access to the settings of one module. Each function takes that module first."""

    suite_pattern: str  # matches the source of a suite that may change them
    read_defaults: Callable[[Any], dict[str, Any]]
    read_values: Callable[[Any], dict[str, Any]]
    write_value: Callable[[Any, str, Any], object]


def _read_decimal_context(context: Any) -> dict[str, Any]:
    traps = {signal.__name__: is_enabled for signal, is_enabled in context.traps.items()}
    return traps | {name: getattr(context, name) for name in _DECIMAL_FIELDS}


def _write_decimal_setting(decimal: Any, name: str, value: Any) -> None:
    if name in _DECIMAL_FIELDS:
        setattr(decimal.getcontext(), name, value)
    else:
        decimal.getcontext().traps[getattr(decimal, name)] = value


LIBRARY_SETTINGS: Mapping[str, LibrarySettings] = {
    "decimal": LibrarySettings(
        r"(get|set|local)context",
        read_defaults=lambda decimal: _read_decimal_context(decimal.DefaultContext),
        read_values=lambda decimal: _read_decimal_context(decimal.getcontext()),
        write_value=_write_decimal_setting,
    ),
    "numpy": LibrarySettings(
        r"errstate|seterr",
        read_defaults=lambda _: _NUMPY_DEFAULTS,
        read_values=lambda numpy: numpy.geterr(),
        write_value=lambda numpy, name, value: numpy.seterr(**{name: value}),
    ),
}
