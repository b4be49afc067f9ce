"""Shrinks and varies a program's recorded inputs, keeping the properties that all of them share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from operator import ge, gt, le, lt
from random import Random

from grader.feedback.case_pool import MAX_TINY_LENGTH
from grader.feedback.programs.model import ProgramInput
from grader.feedback.programs.mutations import NUMBER_PATTERN, TOKEN_PATTERN

_Rows = list[list[str]]  # the arguments, then each line's fields with their trailing separators
_Slot = tuple[int, int]  # the index of a row, and of a token in it; -1 stands for any

_FIELD_PATTERN = re.compile(r"[\s,;]*[^\s,;]+[\s,;]*|[\s,;]+")
_SEPARATORS = " \t,;"
_MAX_INPUT_LENGTH = 100
_MAX_KEPT_ITEMS = 5
_MAX_SMALL_NUMBER = 12
_DRAW_COUNT = 600
_WORD_MODES = ("keep", "shorten", "shorten", "replace")


def is_option(argument: str) -> bool:
    return argument.startswith("-") and not NUMBER_PATTERN.fullmatch(argument)


def get_family(program_input: ProgramInput, exit_status: int) -> tuple[object, ...]:
    """Return a key that differs for inputs with other options, or that the reference rejects."""
    return exit_status, *filter(is_option, program_input.arguments)


def is_showable(candidate: ProgramInput, graded_texts: list[str]) -> bool:
    """Return whether `candidate` is short, and shares no more than a tiny part with graded text."""
    text, length = candidate.text, MAX_TINY_LENGTH + 1
    parts = (text[start : start + length] for start in range(len(text) - MAX_TINY_LENGTH))
    is_printable = text.replace("\n", "").replace("\t", "").isprintable()
    is_short = is_printable and len(text) <= _MAX_INPUT_LENGTH
    return is_short and not any(part in graded for part in parts for graded in graded_texts)


def _split_rows(program_input: ProgramInput) -> _Rows:
    lines = program_input.stdin.removesuffix("\n").split("\n") if program_input.stdin else []
    return [[*program_input.arguments], *map(_FIELD_PATTERN.findall, lines)]


def _find_numbers(row: list[str]) -> list[float]:
    return [float(text) for field in row for text in NUMBER_PATTERN.findall(field)]


def _describe_input(program_input: ProgramInput) -> set[object]:
    """Return the properties that `program_input` has."""
    rows = _split_rows(program_input)
    lines = rows[1:]
    numbers = [number for row in rows for number in _find_numbers(row)]
    words = [t for t in TOKEN_PATTERN.findall(program_input.text) if t.isalpha()]
    properties: set[object] = {
        ("line count", len(lines)),
        ("line count parity", len(lines) % 2),
        ("options", *filter(is_option, rows[0])),
        ("last line", *(lines[-1] if lines else ())),
        ("field counts", frozenset(map(len, lines))),
        ("later field counts", frozenset(map(len, lines[1:]))),
        *(("field count", index, len(row)) for index, row in enumerate(rows)),
        *(("min field count", i, n) for i, row in enumerate(rows) for n in range(len(row))[:2]),
        *(("min line count", count) for count in range(len(lines))[:2]),
    }
    conditions = {
        "rectangular": len({*map(len, lines)}) <= 1,
        "distinct words": len({*words}) == len(words),
        "sorted words": sorted(words) == words,
    }
    if len({*map(len, words)}) == 1:
        properties.add(("word length", len(words[0])))
    sequences = {"all": numbers, "rest": numbers[1:]}
    sequences |= {f"row {index}": _find_numbers(row) for index, row in enumerate(rows[:4])}
    for name, values in sequences.items():
        conditions[f"{name} distinct"] = len({*values}) == len(values)
        for compare in (lt, le, gt, ge):
            conditions[f"{name} {compare}"] = all(compare(*pair) for pair in pairwise(values))
    for (i, first), (j, second) in combinations(enumerate(numbers[:3]), 2):
        properties |= {(i, j, compare) for compare in (lt, le, gt, ge) if compare(first, second)}
    for index, number in enumerate(numbers[:2]):
        properties |= {("counts", index, n) for n, c in _count_items(rows).items() if c == number}
    return properties | {name for name, is_true in conditions.items() if is_true}


def _count_items(rows: _Rows) -> dict[str, int]:
    """Return the sizes that a number at the start of an input may announce."""
    counts = {f"lines after {skipped}": len(rows) - 1 - skipped for skipped in range(3)}
    return counts | {f"fields in {index}": len(row) for index, row in enumerate(rows[:4])}


class InputVariator:
    """Draws inputs like `inputs`. `keywords` are words with a meaning, which are never changed."""

    def __init__(self, inputs: list[ProgramInput], keywords: set[str]) -> None:
        self._inputs = inputs
        self._rng = Random(0)
        self._properties = set.intersection(*map(_describe_input, inputs))
        tables = [*map(_split_rows, inputs)]
        self._has_fixed_lines = len({*map(len, tables)}) == 1
        token_counts = defaultdict(set)
        for index, row in (pair for rows in tables for pair in enumerate(rows)):
            token_counts[self._get_row_slot(index)].add(len(TOKEN_PATTERN.findall(" ".join(row))))
        self._fixed_rows = {slot for slot, counts in token_counts.items() if len(counts) == 1}
        self._tokens: dict[_Slot, list[str]] = defaultdict(list)
        for index, row in (pair for rows in tables for pair in enumerate(rows)):
            for position, token in enumerate(TOKEN_PATTERN.findall(" ".join(row))):
                self._tokens[self._get_slot(index, position)].append(token)
        usage = Counter(word for i in inputs for word in {*TOKEN_PATTERN.findall(i.text)})
        self._keywords = {w for w, count in usage.items() if count > 1 or w.casefold() in keywords}
        # Where one input has a keyword, the others hold its alternatives.
        for (_, position), tokens in self._tokens.items():
            if position >= 0 and any(token.casefold() in keywords for token in tokens):
                self._keywords.update(tokens)

    def _get_row_slot(self, row_index: int) -> int:
        return row_index if self._has_fixed_lines else min(row_index, 2)

    def _get_slot(self, row_index: int, position: int) -> _Slot:
        row_slot = self._get_row_slot(row_index)
        return row_slot, position if row_slot in self._fixed_rows else -1

    def iter_variations(self) -> Iterator[ProgramInput]:
        """Yield the recorded inputs, and then variations. They may repeat."""
        yield from self._inputs
        for index in range(_DRAW_COUNT):
            candidate = self._draw_variation(self._inputs[index % len(self._inputs)])
            if self._properties <= _describe_input(candidate):
                yield candidate

    def _draw_variation(self, original: ProgramInput) -> ProgramInput:
        rng = self._rng
        rows = self._shrink_rows(_split_rows(original))
        word_mode, change_probability = rng.choice(_WORD_MODES), rng.choice((0, 0.5, 1))
        replacements: dict[str, str] = {}  # so that equal tokens stay equal
        counts = _count_items(rows)
        position = number_index = -1

        def replace_token(match: re.Match[str]) -> str:
            nonlocal position, number_index
            token, position = match[0], position + 1
            if token.isalpha():
                return replacements.setdefault(token, self._vary_word(token, word_mode))
            number_index += 1
            for name, count in counts.items():
                if ("counts", number_index, name) in self._properties:
                    return str(count)
            if token not in replacements and rng.random() < change_probability:
                replacements[token] = self._vary_number(token, self._get_slot(row_index, position))
            return replacements.setdefault(token, token)

        for row_index, row in enumerate(rows):
            position = -1
            for index, field in enumerate(row):
                if row_index == 0 and is_option(field):
                    position += len(TOKEN_PATTERN.findall(field))
                else:
                    row[index] = TOKEN_PATTERN.sub(replace_token, field)
        ending = "\n" if original.stdin.endswith("\n") else ""
        return ProgramInput(tuple(rows[0]), "\n".join(map("".join, rows[1:])) + ending)

    def _shrink_rows(self, rows: _Rows) -> _Rows:
        arguments, *lines = rows
        if not self._has_fixed_lines and len(lines) > 1:
            head, tail = self._rng.choice(((0, 0), (1, 0), (0, 1)))  # a header, or a sentinel
            body = [lines[i] for i in self._sample_indices(len(lines) - head - tail, head)]
            lines = lines[:head] + body + lines[len(lines) - tail :]
        rows = [arguments, *lines]
        for index, row in enumerate(rows):
            is_command = row and row[0].strip() in self._keywords and _find_numbers(row)
            if len(row) < 2 or is_command or self._get_row_slot(index) in self._fixed_rows:
                continue
            rows[index] = kept = [row[i] for i in self._sample_indices(len(row))]
            if index:
                kept[-1] = (
                    kept[-1].rstrip(_SEPARATORS) + row[-1][len(row[-1].rstrip(_SEPARATORS)) :]
                )
        return rows

    def _sample_indices(self, count: int, start: int = 0) -> list[int]:
        size = self._rng.randint(1, min(count, _MAX_KEPT_ITEMS))
        return sorted(self._rng.sample(range(start, start + count), size))

    def _vary_word(self, word: str, mode: str) -> str:
        if mode == "keep" or word in self._keywords:
            return word
        if mode == "shorten":
            return word[: self._rng.randint(1, 3)]
        letters = "".join(self._rng.choices("abcde", k=min(len(word), self._rng.randint(1, 5))))
        return letters.upper() if word.isupper() else letters.title() if word.istitle() else letters

    def _vary_number(self, token: str, slot: _Slot) -> str:
        """Stay in the slot's recorded range, which extends down to 2 unless it has one width."""
        texts = [text for text in self._tokens[slot] if not text.isalpha()] or [token]
        values = [*map(float, texts)]
        low, high = min(values), max(values)
        if len({*map(len, texts)}) > 1 or len(token) < 3:
            low = min(low, 2)
        small = self._rng.randint(-_MAX_SMALL_NUMBER, _MAX_SMALL_NUMBER)
        neighbor = self._rng.choice(values) + self._rng.randint(-1, 1)
        options = [v for v in (small, abs(small), neighbor) if low <= v <= high]
        if not options or max(-low, high) > 2**53:
            return token
        value = self._rng.choice(options)
        text = f"{value:.{len(token.partition('.')[2])}f}"
        is_padded = any(re.match(r"0\d", recorded) for recorded in texts)
        return text.zfill(len(token) * is_padded) if low <= float(text) <= high else token
