"""Connects a `Screen` to the terminal and to the file watcher, with prompt_toolkit."""

import asyncio
import string
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from grader.cli.file_changes import iter_changed_paths
from grader.cli.watch_screen.frame import Frame, Row
from grader.cli.watch_screen.jobs import JobRunner
from grader.cli.watch_screen.screen import Screen
from grader.cli.watch_screen.session import Session
from grader.course.exercise import Exercise
from grader.course.model import Course
from grader.util.log import log_and_suppress

_ROW_STEPS = {"down": 1, "j": 1, "up": -1, "k": -1, "end": sys.maxsize, "home": -sys.maxsize}
_PAGE_STEPS = {"space": 1, "pagedown": 1, "b": -1, "pageup": -1}
_INTERRUPT_KEYS = ("c-c", "c-d", "<sigint>")
_ESCAPE_TIMEOUT_SECONDS = 0.05  # An escape character with nothing after it is the Esc key.


def run_screen(course: Course, named_exercises: list[Exercise]) -> None:
    """Show the screen until the student quits. `named_exercises` is as for `Session`."""
    batches = iter_changed_paths(course.root)
    next(batches)  # Starts the watcher, so that a save during the first check is not missed.
    runner = JobRunner()
    session = Session(course, named_exercises, runner)
    try:
        session.poll_jobs()
        with log_and_suppress(EOFError, action="read a key, because the terminal has closed"):
            asyncio.run(_TerminalApplication(Screen(session)).run_until_closed(batches))
    finally:
        runner.close(session.active_run)


class _TerminalApplication:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._frame = Frame(screen)
        self._application: Application[None] = Application(
            Layout(Window(FormattedTextControl(self._render_text), always_hide_cursor=True)),
            key_bindings=self._create_key_bindings(),
            full_screen=True,
        )
        self._application.ttimeoutlen = _ESCAPE_TIMEOUT_SECONDS

    async def run_until_closed(self, batches: Iterator[set[Path]]) -> None:
        """Run the application, and poll the watcher and the jobs whenever `batches` yields."""
        screen, application = self._screen, self._application
        # With the default handler, an exception would be printed and the application would go on.
        task = asyncio.create_task(application.run_async(set_exception_handler=False))
        try:
            while not (task.done() or screen.is_closed):
                if changed_paths := await asyncio.to_thread(batches.__next__):
                    screen.handle_changes(changed_paths)
                if screen.poll_jobs() or changed_paths:
                    self._frame.invalidate_rows()
                    application.invalidate()
                elif screen.session.active_run:
                    application.invalidate()
        finally:
            if application.is_running and not application.is_done:
                application.exit()
            await task

    def _render_text(self) -> Row:
        size = self._application.output.get_size()
        # One column is left free, since some consoles break a line that fills the last.
        rows = self._frame.render_rows(max(1, size.columns - 1), size.rows)
        return [fragment for row in rows for fragment in (*row, ("", "\n"))][:-1]

    def _create_key_bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        names = {*string.ascii_letters, "enter", "escape", *_ROW_STEPS, *_PAGE_STEPS}
        for name in {*names, *_INTERRUPT_KEYS}:
            bindings.add(name, eager=True)(partial(self._handle_key, name.lower()))
        return bindings

    def _handle_key(self, key: str, _event: KeyPressEvent) -> None:
        if key in _INTERRUPT_KEYS:
            self._screen.close()
        elif key in _ROW_STEPS:
            self._screen.move_by_rows(_ROW_STEPS[key])
        elif key in _PAGE_STEPS:
            self._screen.move_by_rows(_PAGE_STEPS[key] * max(1, self._frame.body_height - 1))
        else:
            self._screen.handle_key(key)
        self._frame.invalidate_rows()
