"""Prints long output one screen at a time at a terminal, and unchanged through a pipe.

Pages stay in the terminal's scrollback, and no external program is run.
"""

import io
import math
import shutil
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout

import click

from grader.cli.keyboard import ENTER, QUIT_KEY, Keyboard

Section = Callable[[], object]  # a function that prints

_BACK_KEY = "b"


class _TerminalBuffer(io.StringIO):
    def isatty(self) -> bool:
        return True  # click strips styles from any other stream


def page_output(print_output: Section, reserved_row_count: int = 1) -> bool:
    """Call `print_output`, and page what it prints. The rest is as for `page_text`."""
    return page_sections([print_output], reserved_row_count)


def page_text(text: str, reserved_row_count: int = 1) -> bool:
    """Print `text`, which is already escaped and may be styled. Return False if the user quit.

    Each page leaves `reserved_row_count` rows free for the prompt that follows it.
    """
    return page_output(lambda: click.echo(text.removesuffix("\n")), reserved_row_count)


def page_sections(sections: Iterable[Section], reserved_row_count: int = 1) -> bool:
    """Like `page_output` for several functions. A section that fits on one page is not split."""
    if not is_interactive():
        for print_section in sections:
            print_section()
        return True
    column_count, row_count = shutil.get_terminal_size()
    row_count = max(1, row_count - reserved_row_count)
    pages: list[list[str]] = []
    for lines in filter(None, map(capture_lines, sections)):
        if pages and _count_rows(_strip_empty_lines(pages[-1] + lines), column_count) <= row_count:
            pages[-1] += lines
        elif _count_rows(_strip_empty_lines(lines), column_count) <= row_count:
            pages.append(lines)
        else:
            pages += split_into_pages(lines, row_count, column_count)
    # Empty lines at the edges of a page are dropped if they would scroll its text off the screen.
    return _show_pages(
        [
            page if _count_rows(page, column_count) <= row_count else _strip_empty_lines(page)
            for page in pages
            if len(pages) == 1 or any(page)
        ]
    )


def fits_on_screen(text: str) -> bool:
    """Return whether `text` and a prompt fit on one page. Through a pipe, everything does."""
    column_count, row_count = shutil.get_terminal_size()
    return not is_interactive() or _count_rows(text.split("\n"), column_count) < row_count


def _show_pages(pages: list[list[str]]) -> bool:
    page_index = 0
    while pages:
        click.echo("\n".join(pages[page_index]))
        if page_index == len(pages) - 1:
            break
        key = _prompt_for_page_key(page_index, len(pages))
        if key == QUIT_KEY:
            return False
        page_index += -1 if key == _BACK_KEY else 1
    return True


def split_into_pages(lines: list[str], row_count: int, column_count: int) -> list[list[str]]:
    """Split `lines` into pages of at most `row_count` rows, at an empty line where possible."""
    pages: list[list[str]] = []
    start = break_index = 0
    heights = [_count_rows([line], column_count) for line in lines]
    for index, line in enumerate(lines):
        while index > start and sum(heights[start : index + 1]) > row_count:
            # A page never ends after only a heading: the next block is split instead.
            end = break_index if break_index > start + 3 and line.strip() else index
            pages.append(lines[start:end])
            start = end
        if not line.strip():
            break_index = index + 1
    return [*pages, lines[start:]]


def capture_lines(print_output: Section) -> list[str]:
    """Return the lines that `print_output` prints, with their styles."""
    with redirect_stdout(_TerminalBuffer()) as buffer:
        print_output()
    return buffer.getvalue().removesuffix("\n").split("\n") if buffer.getvalue() else []


def _count_rows(lines: list[str], column_count: int) -> int:
    return sum(math.ceil(len(click.unstyle(line)) / column_count) or 1 for line in lines)


def _strip_empty_lines(lines: list[str]) -> list[str]:
    return "\n".join(lines).strip("\n").split("\n")


def is_interactive() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _prompt_for_page_key(page_index: int, page_count: int) -> str:
    labels = {ENTER: "space more", _BACK_KEY: "b back", QUIT_KEY: "q quit"}
    if page_index == 0:
        del labels[_BACK_KEY]
    prompt = f"-- page {page_index + 1} of {page_count} --  {'  '.join(labels.values())}"
    try:
        return Keyboard().prompt_for_key(prompt, [*labels])
    except (EOFError, KeyboardInterrupt):
        return QUIT_KEY
