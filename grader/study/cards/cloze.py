"""Cloze syntax: {{hidden}}, or Anki's {{c1::hidden}} and {{c1::hidden::hint}}.

A gap is identified by its number, so its position and text can be edited.
"""

import re
from typing import NamedTuple

from grader.study.brackets import find_double_brackets, split_outside_brackets

MAX_GAP_NUMBER = 50

_GAP = re.compile(r"\{\{((?:(?!\{\{).)*?)\}\}(?!\})", re.DOTALL)
_NUMBER_PREFIX = re.compile(r"\s*c?([0-9]{1,9})\s*::", re.IGNORECASE)
_SINGLE_COLON_PREFIX = re.compile(r"\s*c[0-9]+\s*:", re.IGNORECASE)


class Gap(NamedTuple):
    number: int
    text: str
    hint: str


def parse_cloze(text: str) -> list[str | Gap]:
    """Return the literal segments and gaps of `text` in order. Raise ValueError on bad syntax."""
    pieces = _split_at_gaps(text)
    gap_contents = pieces[1::2]
    if any("{{" in literal for literal in pieces[::2]):
        raise ValueError("a gap opens with {{ and never closes. End it with }}.")
    if not gap_contents:
        raise ValueError("a cloze needs a gap. Put {{ }} around the words to hide.")
    parts = [_parse_gap(piece) if index % 2 else piece for index, piece in enumerate(pieces)]
    if len({bool(_NUMBER_PREFIX.match(gap)) for gap in gap_contents}) > 1:
        raise ValueError("some gaps have a number and some have none. Write each as {{c1::...}}.")
    return parts


def get_gap_numbers(parts: list[str | Gap]) -> list[int]:
    return sorted({part.number for part in parts if isinstance(part, Gap)})


def format_sentence(parts: list[str | Gap], number: int, *, is_revealed: bool) -> str:
    """Return the sentence with the gaps of `number` in brackets and the other gaps filled in."""

    def format_gap(gap: Gap) -> str:
        if gap.number != number:
            return gap.text
        if is_revealed:
            return f"[{gap.text}]"
        return f"[...: {gap.hint}]" if gap.hint else "[...]"

    return "".join(part if isinstance(part, str) else format_gap(part) for part in parts)


def _split_at_gaps(text: str) -> list[str]:
    """Return literal text at even indexes, and the content of a gap at each odd index."""
    balanced_ends = find_double_brackets(text, "{}")
    pieces: list[str] = []
    position = open_brace_count = 0
    while gap := _GAP.search(text, position):
        start, end = gap.span()
        literal = text[position:start]
        open_brace_count += literal.count("{") - literal.count("}")
        # The first }} may close braces in the answer, and a third } a brace before the gap.
        balanced_end = balanced_ends.get(start, end)
        if "{{" not in text[end:balanced_end] and (balanced_end > end or open_brace_count > 0):
            end = balanced_end
        pieces += [literal, text[start + 2 : end - 2]]
        position = end
    return [*pieces, text[position:]]


def _parse_gap(content: str) -> Gap:
    gap = Gap(1, content.strip(), "")
    if numbered := _NUMBER_PREFIX.match(content):
        # The :: in x[::2] is not a separator.
        text, *hint = split_outside_brackets(content[numbered.end() :], "::")
        gap = Gap(int(numbered[1]), text.strip(), "::".join(hint).strip())
    elif _SINGLE_COLON_PREFIX.match(content):
        raise ValueError("a gap's number needs two colons after it: {{c1::...}}.")
    if not gap.text:
        raise ValueError("a gap is empty. Put the words to hide between {{ and }}.")
    if not 1 <= gap.number <= MAX_GAP_NUMBER:
        raise ValueError(f"gap numbers run from c1 to c{MAX_GAP_NUMBER}.")
    return gap
