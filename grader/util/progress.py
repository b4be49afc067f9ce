"""Reporting the progress of long work to a callback. The commands show it as a bar."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import TypeVar

_Item = TypeVar("_Item")

# Called with a phase's label, its completed count and its total count.
ProgressCallback = Callable[[str, int, int], None]


def ignore_progress(label: str, completed_count: int, total_count: int) -> None:
    """The ProgressCallback of a caller that shows no progress."""


def start_phase(
    label: str, total_count: int, report_progress: ProgressCallback
) -> Callable[[], None]:
    """Report the start of a phase, and return a callback that reports one more completed step."""
    completed_counts = count()

    def advance_progress() -> None:
        report_progress(label, next(completed_counts), total_count)

    advance_progress()
    return advance_progress


def track_progress(
    items: Iterable[_Item], label: str, total_count: int, report_progress: ProgressCallback
) -> Iterator[_Item]:
    """Yield `items`, and report each as a completed step of one phase."""
    advance_progress = start_phase(label, total_count, report_progress)
    for item in items:
        advance_progress()
        yield item
