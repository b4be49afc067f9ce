"""Finds small legal inputs by random walks that start at the recorded inputs and mostly shrink."""

import math
import re
from random import Random
from typing import Any

from grader.feedback.derived.domain import (
    COLLECTION_TYPES,
    NUMBER_TYPES,
    InputDomain,
    Path,
    list_items,
)
from grader.sandbox.protocol.api import Case

_WALK_LENGTH = 30
_SMALL_LENGTH = 40  # A walk shrinks a case until its repr is about this long.


def generate_inputs(domain: InputDomain, rng: Random, edit_count: int) -> list[Case]:
    """Return the recorded cases, and the distinct legal results of `edit_count` edits."""
    cases = {repr(case): case for case in domain.cases}
    starts, illegal_texts = [*cases.values()], set()
    rng.shuffle(starts)
    editor = _CaseEditor(domain, rng)
    for walk_index in range(edit_count // _WALK_LENGTH if starts[0] else 0):
        case = starts[walk_index % len(starts)]
        for _ in range(_WALK_LENGTH):
            edited = editor.edit_case(case)
            if (text := repr(edited)) in cases or (text not in illegal_texts and edited in domain):
                case = cases[text] = edited
            else:
                illegal_texts.add(text)
    return [*cases.values()]


def _rebuild(original: Any, items: list[Any]) -> Any:
    return "".join(items) if type(original) is str else type(original)(items)


class _CaseEditor:
    def __init__(self, domain: InputDomain, rng: Random) -> None:
        self._domain = domain
        self._rng = rng
        self._shrink_probability = 0.0

    def edit_case(self, case: Case) -> Case:
        rng = self._rng
        self._shrink_probability = min(0.8, len(repr(case)) / _SMALL_LENGTH / 2)
        if rng.random() < 0.25:
            return self._edit_together(case)
        edited = [*case]
        for index in rng.sample(range(len(case)), rng.choice([1, 1, len(case)])):
            edited[index] = self._edit_value((index,), case[index])
        return tuple(edited)

    def _edit_together(self, case: Case) -> Case:
        """Make one edit wherever it applies, which keeps equal lengths and equal values equal."""
        rng = self._rng
        path, values = rng.choice([*self._domain.group_values(case).items()])
        target = rng.choice(values)
        is_sequence = type(target) in (list, tuple, str) and len(target) > 0
        is_removal = is_sequence and (type(target) is not str or rng.random() < 0.3)
        removed = rng.randrange(len(target)) if is_removal else 0
        replacement = target if is_removal else self._edit_value(path, target)

        def replace(path: Path, value: Any) -> Any:
            if type(value) is type(target) and not is_removal and value == target:
                return replacement
            if type(value) in COLLECTION_TYPES:
                children = self._domain.iter_children(path, value)
                value = self._join_children(value, [replace(*child) for child in children])
            is_resizable = type(value) is type(target) and not self._domain.is_atomic(path)
            if is_removal and is_resizable and len(value) == len(target):
                return value[:removed] + value[removed + 1 :]
            return value

        return tuple(replace((index,), value) for index, value in enumerate(case))

    def _join_children(self, original: Any, children: list[Any]) -> Any:
        if type(original) is dict:
            return dict(zip(children[::2], children[1::2], strict=True))
        return type(original)(children)

    def _edit_value(self, path: Path, value: Any) -> Any:
        rng, domain = self._rng, self._domain
        if path not in domain.values:
            return value
        if type(value) in NUMBER_TYPES:
            return self._edit_number(path, value)
        if type(value) is str and not domain.is_atomic(path) and rng.random() < 0.85:
            return self._edit_string(path, value)
        if type(value) not in COLLECTION_TYPES:
            return rng.choice(
                [v for v in domain.values[path] if type(v) not in COLLECTION_TYPES] or [value]
            )
        if not domain.is_atomic(path) and (not value or rng.random() < 0.6):
            donors = [other for other in domain.values[path] if type(other) is type(value)]
            donor_items = list_items(rng.choice(donors or [value]))
            return _rebuild(value, self._edit_items(list_items(value), donor_items))
        children = [*domain.iter_children(path, value)]
        if not children:
            return value
        index, items = rng.randrange(len(children)), [child for _, child in children]
        items[index] = self._edit_value(*children[index])
        return self._join_children(value, items)

    def _edit_number(self, path: Path, number: float) -> float:
        rng = self._rng
        low, high = self._domain.get_range(path)
        other = rng.choice([v for v in self._domain.values[path] if type(v) in NUMBER_TYPES])
        smallest = math.ceil(max(low, min(0, high)))
        candidates = [other, other, smallest + rng.randint(-1, 3), smallest + rng.randint(0, 9)]
        candidates += [number + 1, number - 1, number // 2, number * 2, number + other]
        if type(number) is float:
            return float(round(rng.choice([*candidates, number / 2, (number + other) / 2]), 2))
        return int(rng.choice(candidates))

    def _edit_string(self, path: Path, text: str) -> str:
        """Edit the characters or the words of `text`."""
        rng = self._rng
        donor = rng.choice([v for v in self._domain.values[path] if type(v) is str] or [text])
        if " " in text and rng.random() < 0.5:
            return " ".join(self._edit_items(text.split(" "), donor.split(" ")))
        pattern = rng.choice([r"(?s).", r"\w+\W*|\W+"])
        return "".join(self._edit_items(re.findall(pattern, text), re.findall(pattern, donor)))

    def _edit_items(self, items: list[Any], donor_items: list[Any]) -> list[Any]:
        rng = self._rng
        start = rng.randint(0, max(len(items) - 1, 0))
        if items and rng.random() < self._shrink_probability:
            stop = rng.choice([start + 1, rng.randint(start + 1, len(items))])
            return rng.choice([items[:start] + items[stop:], items[start:stop]])
        if not (sources := rng.choice([items, donor_items]) or items or donor_items):
            return items
        new_item = rng.choice(sources)
        return rng.choice(
            [
                [*items[:start], new_item, *items[start + 1 :]],
                [*items[:start], new_item, *items[start:]],
                [*items, new_item],
                rng.sample(items, len(items)),
            ]
        )
