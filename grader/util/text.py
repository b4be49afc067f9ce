"""Escaping, truncation and formatting of the text and numbers that users see."""

import codecs
import re

# Control codes other than tab and newline, direction overrides, and unpaired surrogates.
_UNPRINTABLE_PATTERN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def escape_unprintable(text: str) -> str:
    """Replace each character that could control a terminal with its backslash escape."""
    return _UNPRINTABLE_PATTERN.sub(lambda match: ascii(match[0])[1:-1], text)


def describe_encoding_error(source: bytes) -> str | None:
    """Return a message if `source` is UTF-16 or UTF-32; Python reports only "null bytes"."""
    if source.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "UTF-32"
    elif source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "UTF-16"
    elif b"\0" in source:
        return "it contains null bytes, as text encoded as UTF-16 does. Save it as UTF-8"
    else:
        return None
    return f"it is encoded as {encoding}, which Python cannot read. Save it as UTF-8"


def truncate_text(text: str, max_length: int = 160) -> str:
    return text if len(text) <= max_length else text[: max_length - 3] + "..."


def round_score(points: float) -> float:
    """Round `points` to two decimals, halves up. All scores use this rule."""
    # The inner rounding removes float error, which would otherwise decide exact halves.
    return (round(points * 100, 6) + 0.5) // 1 / 100


def format_score(points: float) -> str:
    return f"{round_score(points):.2f}".rstrip("0").rstrip(".")


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def find_nearest_name(name: str, candidates: list[str]) -> str | None:
    """Return the candidate that `name` most likely misspells, or None if none is similar."""
    import difflib

    by_casefolded = {candidate.casefold(): candidate for candidate in candidates}
    matches = difflib.get_close_matches(name.casefold(), by_casefolded, n=1, cutoff=0.7)
    return by_casefolded[matches[0]] if matches else None


def format_suggestion(name: str, candidates: list[str]) -> str:
    """Return a sentence that suggests the candidate nearest to `name`, or lists `candidates`."""
    if nearest := find_nearest_name(name, candidates):
        return f"Did you mean '{nearest}'?"
    if not candidates:
        return "There are none."
    return f"Choose from: {truncate_text(', '.join(candidates), 400)}."
