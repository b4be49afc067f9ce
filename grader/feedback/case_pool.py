"""Draws small practice inputs from a comparison's own generator, so that each one is valid."""

import pickle
from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

from grader.comparison.expressions import contains_library_value, format_expression
from grader.comparison.model import Comparison
from grader.runner.value_formatting import MAX_CALL_LENGTH
from grader.sandbox.protocol.api import Case
from grader.util.log import log_exception

Item = TypeVar("Item")

MAX_TINY_LENGTH = 16  # Arguments this short may be shown even if they equal a graded input.
_MAX_TABLE_CALL_LENGTH = 600  # Even a tiny frame is long as an expression.
_MAX_CASES = 200
_SMALLEST_CASE_COUNT = 60
_MAX_SORTED_OPTIONS = 200
_MAX_REJECTED_DRAWS = 48  # consecutive draws that add nothing, as when all inputs are large
_BIAS_PROBABILITY = 0.9
_ALL_CALLS = 10**6
_SEQUENCE_TYPES = (list, range, tuple, Sequence)  # isinstance is slow for the last.
# Pairs of (width, biased_call_count). A generator's first calls tend to choose sizes, so biasing
# only those gives short inputs with varied values.
_BIASES = (*((width, _ALL_CALLS) for width in (2, 3, 4, 6)), (2, 2), (3, 3), (0, 0), (0, 0))
_MAX_DRAWS = 50 * len(_BIASES)


class SmallValueRandom(Random):
    """Usually picks small numbers and short options.

    Any value remains possible, so a generator that retries until it is satisfied still ends.
    """

    width = 0  # how many of the smallest values a biased call chooses among
    biased_call_count = 0  # how many more calls may be biased

    def _should_bias(self) -> bool:
        self.biased_call_count -= 1
        return self.biased_call_count >= 0 and self.random() < _BIAS_PROBABILITY

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        values = range(start) if stop is None else range(start, stop, step)
        if values and self._should_bias():
            index_near_zero = -values.start // step - (self.width - 1) // 2
            last_start = (values.stop - values.start) // step - self.width
            first = max(0, min(index_near_zero, last_start))
            return super().choice(values[first : first + self.width])
        return super().randrange(values.start, values.stop, step)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)  # Since Python 3.14, Random's own bypasses randrange.

    def choice(self, options: Sequence[Any]) -> Any:  # type: ignore[override]
        return super().choice(self._select_shortest(options, self.width))

    def choices(self, population: Any, weights: Any = None, **options: Any) -> list[Any]:
        if weights is None and "cum_weights" not in options:
            population = self._select_shortest(population, self.width)
        return super().choices(population, weights, **options)

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        shortest = population if counts else self._select_shortest(population, k + self.width - 1)
        return super().sample(shortest if len(shortest) >= k else population, k, counts=counts)

    def _select_shortest(self, options: Any, max_count: int) -> Any:
        can_sort = isinstance(options, _SEQUENCE_TYPES) and len(options) <= _MAX_SORTED_OPTIONS
        if not (can_sort and self._should_bias()):
            return options
        by_text = dict(zip(map(repr, options), options, strict=True))
        return [by_text[text] for text in sorted(by_text, key=len)[:max_count]]

    def uniform(self, a: float, b: float) -> float:
        value = super().uniform(a, b)
        rounded = round(value, 1)
        return rounded if self.width and min(a, b) < rounded < max(a, b) else value


def format_case(case: Case) -> str:
    """Return the arguments as they are written in a call, on one line."""
    return " ".join(map(str.strip, ", ".join(map(format_expression, case)).split("\n")))


def draw_case_pool(comparison: Comparison, graded_texts: set[str]) -> dict[str, Case]:
    """Return distinct inputs by their text. Those in `graded_texts` are left out unless tiny."""
    rng = SmallValueRandom(comparison.get_seed("practice"))
    pool: dict[str, Case] = {}
    last_accepted_index = 0
    for index in range(_MAX_DRAWS):
        if index - last_accepted_index > _MAX_REJECTED_DRAWS:
            break
        rng.width, rng.biased_call_count = _BIASES[index % len(_BIASES)]
        try:
            case = comparison.draw_case(rng)
        except Exception:  # The generator may not handle so many small values.
            log_exception(f"draw a practice input for {comparison.function}")
            continue
        text = format_case(case)
        max_length = _MAX_TABLE_CALL_LENGTH if contains_library_value(case) else MAX_CALL_LENGTH
        max_length -= len(f"{comparison.function}()")
        is_secret = len(text) > MAX_TINY_LENGTH and text in graded_texts
        if len(text) <= max_length and not is_secret and " at 0x" not in text and text not in pool:
            pool[text] = pickle.loads(pickle.dumps(case))  # The generator may reuse its objects.
            last_accepted_index = index
    return pool


def select_smallest(texts: list[str], scale: int = 1) -> list[str]:
    """Sort `texts` by length. Of too many, keep the shortest and an even sample of the rest.

    `scale` multiplies the number that are kept.
    """
    ordered = sorted(texts, key=lambda text: (len(text), text))
    smallest_count, larger_count = _SMALLEST_CASE_COUNT, _MAX_CASES - _SMALLEST_CASE_COUNT
    smallest, larger = ordered[: scale * smallest_count], ordered[scale * smallest_count :]
    return smallest + sample_evenly(larger, scale * larger_count)


def sample_evenly(items: Sequence[Item], max_count: int) -> list[Item]:
    if len(items) <= max_count:
        return list(items)
    return [items[step * len(items) // max_count] for step in range(max_count)]
