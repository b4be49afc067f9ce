"""Tells the student that a slow check is still running."""

import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from grader.cli.common import print_text, style_text

_SLOW_SECONDS = 3
_TERMINAL_INTERVAL_SECONDS = 1


def format_waiting_message(activity: str, elapsed_seconds: float) -> str:
    """Return a status such as "Checking gini: 4 s", where `activity` is "Checking gini"."""
    if elapsed_seconds < 1:
        return activity
    message = f"{activity}: {int(elapsed_seconds)} s"
    if elapsed_seconds < _SLOW_SECONDS:
        return message
    return f"{message}. An endless loop stops at the time limit."


@contextmanager
def report_waiting(activity: str) -> Iterator[None]:
    """While the block is slow, show `activity` on stderr: as a timer, or one line in a pipe."""
    is_finished = threading.Event()
    is_terminal = sys.stderr is not None and sys.stderr.isatty()
    target = _show_timer if is_terminal else _print_once
    thread = threading.Thread(target=target, args=(activity, is_finished), daemon=True)
    thread.start()
    try:
        yield
    finally:
        is_finished.set()
        thread.join()


def _show_timer(activity: str, is_finished: threading.Event) -> None:
    start_time, line = time.monotonic(), ""
    while not is_finished.wait(_TERMINAL_INTERVAL_SECONDS):
        message = style_text(format_waiting_message(activity, time.monotonic() - start_time))
        line = message[: shutil.get_terminal_size().columns - 1]  # A wrapped line cannot be erased.
        click.echo(f"\r{line}", nl=False, err=True)
    if line:
        click.echo(f"\r{' ' * len(line)}\r", nl=False, err=True)


def _print_once(activity: str, is_finished: threading.Event) -> None:
    if not is_finished.wait(_SLOW_SECONDS):
        print_text(format_waiting_message(activity, _SLOW_SECONDS), err=True)
