"""The functions that templates can call: random draws, arithmetic and table layout.

None implements an exercise's algorithm: a template writes out its own formula.
"""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from grader.study.quiz.question import shuffle_items
from grader.study.quiz.template_limits import (
    MAX_SIZE,
    TemplateLimitError,
    format_value,
    round_value,
)


def create_template_functions(random: Random) -> dict[str, Callable[..., Any]]:
    """Return the template functions by name. They take their randomness from `random`."""

    def draw_integer(low: int, high: int) -> int:
        if low > high:
            raise ValueError(f"no number is from {low} to {high}")
        return low + int(random.random() * (high - low + 1))

    def draw_sample(items: Sequence[Any], count: int) -> list[Any]:
        if not 0 <= count <= len(items):
            raise ValueError(f"cannot take {count} of {len(items)}")
        return shuffle_items(items, random)[:count]

    return {
        "integer": draw_integer,
        "pick": lambda items: items[draw_integer(0, len(items) - 1)],
        "sample": draw_sample,
        "shuffle": lambda items: shuffle_items(items, random),
        "table": _format_table,
        "round": round_value,
        **{function.__name__: function for function in (abs, len, max, min, sum, sorted)},
        **{function.__name__: function for function in (math.exp, math.log, math.log2, math.sqrt)},
        "range": lambda *bounds: range(*bounds),
        "zip": lambda *lists: zip(*lists, strict=True),
    }


def _format_table(heading: Sequence[Any], rows: Sequence[Sequence[Any]]) -> str:
    cells = [[format_value(cell) for cell in row] for row in (heading, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    if sum(widths) * len(cells) > MAX_SIZE:
        raise TemplateLimitError("a table is too large")
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join("    " + "   ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
