"""Single keys from a terminal, or one key per line from a pipe. End of input raises EOFError."""

import io
import os
import re
import sys

import click

from grader.cli.common import print_text

ENTER = ""
QUIT_KEY = "q"

_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:[\[O][0-?]*[@-~])?")  # an arrow or function key


def is_quit_command(line: str) -> bool:
    """Return whether `line`, typed where an answer is expected, asks to quit."""
    return line.strip().casefold() in (QUIT_KEY, "quit")


class Keyboard:
    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._pending_keys = ""
        # A stream cannot be reconfigured after a read, and the pager creates a second Keyboard.
        is_configured = self.is_terminal and sys.stdin.errors == "replace"
        if isinstance(sys.stdin, io.TextIOWrapper) and not is_configured:
            # PowerShell starts piped text with a byte order mark.
            encoding = None if self.is_terminal else "utf-8-sig"
            sys.stdin.reconfigure(encoding=encoding, errors="replace")

    def prompt_for_key(self, prompt: str, keys: list[str]) -> str:
        """Wait for one of `keys` and return it. Both Space and Enter are returned as ENTER."""
        if not self.is_terminal:
            print_text(prompt)
            while (line := self._read_line().casefold()) not in keys:
                expected = ", ".join(key or "an empty line" for key in keys)
                print_text(f"Expected one of: {expected}.")
            return line
        click.echo(click.style(prompt, dim=True), nl=False)
        try:
            while (key := self._read_key().strip().casefold()) not in keys:
                pass
            return key
        finally:
            # A wrapped prompt cannot be erased without moving the cursor up.
            fits_on_line = sys.stdout.isatty() and len(prompt) < os.get_terminal_size().columns
            click.echo(f"\r{' ' * len(prompt)}\r" if fits_on_line else "\n", nl=False)

    def prompt_for_line(self, prompt: str) -> str:
        """Read one line and return it stripped. Piped input is echoed."""
        self._pending_keys = ""
        click.echo(prompt, nl=False)
        line = None
        try:
            line = self._read_line()
            return line
        finally:
            if line is None or not self.is_terminal:
                print_text(line or "")

    def _read_line(self) -> str:
        if sys.stdin is None or not (line := sys.stdin.readline()):
            raise EOFError
        return line.strip()

    def _read_key(self) -> str:
        while not self._pending_keys:
            self._pending_keys = _wait_for_keys()
        key, self._pending_keys = self._pending_keys[0], self._pending_keys[1:]
        if key == "\x04":
            raise EOFError
        return key


if sys.platform == "win32":

    def _wait_for_keys() -> str:
        key = click.getchar()
        return key if len(key) == 1 else ""  # an arrow key comes as a code and a letter

else:

    def _wait_for_keys() -> str:
        # click.getchar would discard the keys pressed while the last review was being saved.
        import termios
        import tty

        terminal_fd = sys.stdin.fileno()
        try:
            saved_attributes = termios.tcgetattr(terminal_fd)
            try:
                tty.setcbreak(terminal_fd, termios.TCSANOW)
                pressed = os.read(terminal_fd, 256)
            finally:
                termios.tcsetattr(terminal_fd, termios.TCSANOW, saved_attributes)
        except termios.error:  # the window was closed
            raise EOFError from None
        if not pressed:
            raise EOFError
        return _ESCAPE_SEQUENCE.sub("", pressed.decode("ascii", "replace"))
