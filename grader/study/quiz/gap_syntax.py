"""Parsing the [[gaps]] in a question's text."""

import re
from collections.abc import Iterable

from grader.study.brackets import find_double_brackets

_LIST_ELEMENT_GAP = re.compile(r"[\[,]\s*\[\[[^\[\]]+\]\]")


def split_at_gaps(source: str) -> list[str]:
    """Return literal text at even indexes, and the content of a gap at each odd index."""
    spans = find_double_brackets(source)
    parts: list[str] = []
    position = 0
    for start, end in sorted(spans.items()):
        # In xs[[[0]]] and [[1, [[2]]]] the inner pair is the gap, and the rest is displayed code.
        wraps_gap = spans.get(start + 1) == end - 1 and end - start > len("[[[]]]")
        if start < position or wraps_gap or _LIST_ELEMENT_GAP.search(source, start, end):
            continue
        parts += [source[position:start], source[start + 2 : end - 2]]
        position = end
    return [*parts, source[position:]]


def replace_gaps(source: str, replacements: Iterable[str]) -> str:
    parts = split_at_gaps(source)
    parts[1::2] = replacements
    return "".join(parts)


def has_unbalanced_gap(source: str) -> bool:
    """Return whether a `[[` starts neither a gap nor a nested list, and so reveals its answer."""
    literal = " ".join(split_at_gaps(source)[::2])
    return "[[" in literal and literal.count("[") != literal.count("]")
