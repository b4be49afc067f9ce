"""Parses source that has syntax errors, one logical line at a time."""

import ast
import keyword
import re
from collections.abc import Iterator

from grader.util.source import parse_source

_MAX_LINE_COUNT = 2000  # Each line may take many attempts to parse.
_MAX_CONTINUATION_LINE_COUNT = 30
_MAX_CONTINUATION_CHARACTERS = 500_000  # in all the attempts that find a line incomplete
_TOKEN_PATTERN = re.compile(r"#.*|\w+|\S")
_CLAUSE_PATTERN = re.compile(r"(?:el(?=if\b)|else\b *:?|(?:try|except|finally)\b[^:]*:?)? *")
# These complete a block's header, with or without its colon.
_SUFFIXES = ("", "\n pass", ":\n pass")


def parse_with_recovery(lines: list[str]) -> ast.Module:
    """Return a tree of `lines`, nested by indentation. An invalid line keeps only its tokens."""
    module = ast.Module([], [])
    open_blocks: list[tuple[int, list[ast.stmt]]] = [(-1, module.body)]
    last_branches: dict[int, ast.If] = {}  # by indentation: the `if` that an `else` would extend
    for indentation, clause, statements in _iter_logical_lines(lines[:_MAX_LINE_COUNT]):
        while open_blocks[-1][0] >= indentation:
            open_blocks.pop()
        block = open_blocks[-1][1]
        if clause.startswith("el") and (branch := last_branches.pop(indentation, None)):
            block = branch.orelse
        block += statements
        last_statement = statements[-1] if statements else None
        if isinstance(last_statement, ast.If):
            last_branches[indentation] = last_statement
        open_blocks.append((indentation, getattr(last_statement, "body", block)))
    return module


def _iter_logical_lines(lines: list[str]) -> Iterator[tuple[int, str, list[ast.stmt]]]:
    """Yield the indentation, the leading clause keyword and the statements of each line."""
    parser = _LineParser()
    index = 0
    while index < len(lines):
        line = lines[index].expandtabs(4)
        text = line.strip()
        line_count = 1
        if text and not text.startswith("#"):
            clause = match[0] if (match := _CLAUSE_PATTERN.match(text)) else ""
            following_lines = lines[index + 1 : index + _MAX_CONTINUATION_LINE_COUNT]
            module, line_count = parser.parse_line(text.removeprefix(clause), following_lines)
            yield len(line) - len(line.lstrip()), clause, ast.increment_lineno(module, index).body
        index += line_count


class _LineParser:
    def __init__(self) -> None:
        self._remaining_characters = _MAX_CONTINUATION_CHARACTERS

    def parse_line(self, text: str, following_lines: list[str]) -> tuple[ast.Module, int]:
        """Parse `text` with the `following_lines` that it needs. Also return the line count."""
        for line_count in range(1, len(following_lines) + 2):
            source = "\n".join([text, *following_lines[: line_count - 1]])
            is_incomplete = source.endswith("\\")
            for suffix in _SUFFIXES:
                try:
                    return parse_source(source + suffix), line_count
                except SyntaxError as error:
                    is_incomplete |= "never closed" in error.msg or "triple-quoted" in error.msg
                if is_incomplete:
                    self._remaining_characters -= len(source)
                    break
            if not is_incomplete or self._remaining_characters < 0:
                break
        return _create_placeholder(text), 1


def _create_placeholder(text: str) -> ast.Module:
    """Return a statement that holds the tokens of `text`, with every name the same."""
    tokens = [
        "name" if token.isidentifier() and not keyword.iskeyword(token) else token
        for token in _TOKEN_PATTERN.findall(text)
        if not token.startswith("#")
    ]
    call = f"invalid({' '.join(tokens)!r})"
    is_header = tokens[-1:] == [":"] or tokens[:1] in (["def"], ["if"], ["for"], ["while"])
    return parse_source(f"if {call}: pass" if is_header else call)
