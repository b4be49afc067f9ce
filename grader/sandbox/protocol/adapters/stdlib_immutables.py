"""The standard library's immutable types, whose values are copied between processes."""

import binascii
from collections.abc import Callable
from importlib import import_module
from types import GenericAlias, MappingProxyType
from typing import Any

from grader.sandbox.protocol.adapters.base import ImmutableType, create_lazy_constructor


def _create_getter(*names: str) -> Callable[[Any], tuple[Any, ...]]:
    """Return a function that reads the attributes `names` into a tuple."""
    return lambda value: tuple(getattr(value, name) for name in names)


def _describe_time_type(name: str, *date_fields: str) -> ImmutableType:
    def build(fold: int, *parts: Any) -> Any:
        return create_lazy_constructor("datetime", name)(*parts).replace(fold=fold)

    time_fields = ("hour", "minute", "second", "microsecond", "tzinfo")
    return ImmutableType(_create_getter("fold", *date_fields, *time_fields), build)


def _build_parameter(name: str, kind: int, default: Any, annotation: Any) -> Any:
    return import_module("inspect").Parameter(name, kind, default=default, annotation=annotation)


def _build_signature(parameters: tuple[Any, ...], return_annotation: Any) -> Any:
    return import_module("inspect").Signature(parameters, return_annotation=return_annotation)


def _get_text(value: object) -> tuple[str]:
    return (str(value),)


_get_bounds = _create_getter("start", "stop", "step")
_KEYS_VIEW = ImmutableType(tuple, lambda *keys: dict.fromkeys(keys).keys())
_ITEMS_VIEW = ImmutableType(tuple, lambda *pairs: dict(pairs).items())

# Each key is a class's top-level module and name, and is also the tag of its nodes.
STDLIB_IMMUTABLE_TYPES = {
    "builtins.int": ImmutableType(lambda value: (hex(value),), lambda text: int(text, 16)),
    "builtins.bytes": ImmutableType(
        lambda value: (binascii.b2a_base64(value, newline=False).decode(),), binascii.a2b_base64
    ),
    "builtins.complex": ImmutableType(_create_getter("real", "imag"), complex),
    "builtins.frozenset": ImmutableType(tuple, lambda *items: frozenset(items)),
    "builtins.range": ImmutableType(_get_bounds, range),
    "builtins.slice": ImmutableType(_get_bounds, slice),
    "builtins.ellipsis": ImmutableType(lambda _: (), lambda: ...),
    "builtins.NotImplementedType": ImmutableType(lambda _: (), lambda: NotImplemented),
    "builtins.dict_values": ImmutableType(tuple, lambda *values: dict(enumerate(values)).values()),
    **dict.fromkeys(("builtins.dict_keys", "builtins.odict_keys"), _KEYS_VIEW),
    **dict.fromkeys(("builtins.dict_items", "builtins.odict_items"), _ITEMS_VIEW),
    "builtins.mappingproxy": ImmutableType(
        lambda value: tuple(value.items()), lambda *pairs: MappingProxyType(dict(pairs))
    ),
    "types.GenericAlias": ImmutableType(_create_getter("__origin__", "__args__"), GenericAlias),
    "decimal.Decimal": ImmutableType(_get_text, create_lazy_constructor("decimal", "Decimal")),
    "fractions.Fraction": ImmutableType(
        lambda value: (int(value.numerator), int(value.denominator)),
        lambda numerator, denominator: create_lazy_constructor("fractions", "Fraction")(
            numerator, denominator
        ),
    ),
    "datetime.date": ImmutableType(
        _create_getter("year", "month", "day"), create_lazy_constructor("datetime", "date")
    ),
    "datetime.datetime": _describe_time_type("datetime", "year", "month", "day"),
    "datetime.time": _describe_time_type("time"),
    "datetime.timedelta": ImmutableType(
        _create_getter("days", "seconds", "microseconds"),
        create_lazy_constructor("datetime", "timedelta"),
    ),
    "datetime.timezone": ImmutableType(
        lambda zone: zone.__getinitargs__(), create_lazy_constructor("datetime", "timezone")
    ),
    "zoneinfo.ZoneInfo": ImmutableType(
        _create_getter("key"), create_lazy_constructor("zoneinfo", "ZoneInfo")
    ),
    "uuid.UUID": ImmutableType(_get_text, create_lazy_constructor("uuid", "UUID")),
    "re.Pattern": ImmutableType(
        _create_getter("pattern", "flags"), create_lazy_constructor("re", "compile")
    ),
    "pathlib.PosixPath": ImmutableType(_get_text, create_lazy_constructor("pathlib", "Path")),
    "pathlib.WindowsPath": ImmutableType(_get_text, create_lazy_constructor("pathlib", "Path")),
    "pathlib.PurePosixPath": ImmutableType(
        _get_text, create_lazy_constructor("pathlib", "PurePosixPath")
    ),
    "pathlib.PureWindowsPath": ImmutableType(
        _get_text, create_lazy_constructor("pathlib", "PureWindowsPath")
    ),
    "inspect.Parameter": ImmutableType(
        lambda value: (value.name, int(value.kind), value.default, value.annotation),
        _build_parameter,
    ),
    "inspect.Signature": ImmutableType(
        lambda value: (tuple(value.parameters.values()), value.return_annotation), _build_signature
    ),
}
