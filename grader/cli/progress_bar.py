"""The progress bar of every long command."""

import sys
from typing import TYPE_CHECKING, Self

from grader.util.text import escape_unprintable

if TYPE_CHECKING:
    from rich.progress import Progress

_REFRESHES_PER_SECOND = 4


class ProgressBar:
    """Shows the current phase and its time left on stderr, if that is a terminal."""

    def __init__(self) -> None:
        self._is_enabled = sys.stderr is not None and sys.stderr.isatty()
        self._display: Progress | None = None
        self._label: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def report(self, label: str, completed_count: int, total_count: int) -> None:
        """A ProgressCallback. A new `label` starts a new bar, with a new estimate."""
        if not (self._is_enabled and total_count):
            return
        if self._display is None or label != self._label:
            self.hide()
            self._display, self._label = _create_display(label), label
        [task_id] = self._display.task_ids
        self._display.update(task_id, completed=completed_count, total=total_count)
        self._display.start()

    def hide(self) -> None:
        """Erase the bar until the next report. Call this before printing or prompting."""
        if self._display and self._display.live.is_started:
            self._display.stop()


def _create_display(label: str) -> "Progress":
    from rich import console, progress

    stderr_console = console.Console(stderr=True)
    display = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(compact=True),
        "left",
        console=stderr_console,
        refresh_per_second=_REFRESHES_PER_SECOND,
        transient=True,
        redirect_stdout=False,  # It would send a piped stdout to the terminal.
        redirect_stderr=False,
        disable=not stderr_console.is_interactive,
    )
    display.add_task(escape_unprintable(label), total=None)
    return display
