"""Bracket matching, for gaps whose answers contain brackets."""

import re


def match_brackets(text: str, brackets: str = "[]") -> dict[int, int]:
    """Map the index of each matched opening bracket to the index of its closing bracket."""
    closing_indexes: dict[int, int] = {}
    stack: list[int] = []
    for index, character in enumerate(text):
        if character == brackets[0]:
            stack.append(index)
        elif character == brackets[1] and stack:
            closing_indexes[stack.pop()] = index
    return closing_indexes


def strip_enclosing_brackets(text: str, brackets: str) -> str:
    """Return `text` without its first and last characters, if they are a pair of `brackets`."""
    return text[1:-1] if match_brackets(text, brackets).get(0) == len(text) - 1 else text


def find_double_brackets(text: str, brackets: str = "[]") -> dict[int, int]:
    """Map start to end (exclusive) for each balanced `[[...]]`, nested ones included."""
    pairs = match_brackets(text, brackets)
    return {start: end + 1 for start, end in pairs.items() if pairs.get(start + 1) == end - 1}


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """Like `str.split`, but a `separator` between square brackets is ordinary text."""
    pairs = match_brackets(text)
    parts: list[str] = []
    part_start = brackets_end = 0
    for token in re.finditer(rf"\[|{re.escape(separator)}", text):
        if token[0] == "[":
            brackets_end = max(brackets_end, pairs.get(token.start(), 0))
        elif token.start() >= brackets_end:
            parts.append(text[part_start : token.start()])
            part_start = token.end()
    return [*parts, text[part_start:]]
