"""The progress bar that the long commands share."""

import io
import sys

import click
import pytest

from grader.cli.progress_bar import ProgressBar
from grader.util.progress import track_progress


def capture_bar(monkeypatch, is_terminal, terminal_type="xterm"):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setenv("TERM", terminal_type)
    with ProgressBar() as progress:
        for item in track_progress("ab", "Reading [red]\x1b[2J", 2, progress.report):
            progress.hide()
            print(item)
    return stream.getvalue()


def test_terminal_shows_the_label_as_text_with_the_count_and_the_time_left(monkeypatch, capsys):
    output = capture_bar(monkeypatch, is_terminal=True)
    for expected in ("Reading [red]\\x1b[2J", "0/2", "2/2", "00:00 left"):
        assert expected in click.unstyle(output)
    assert output.rfind("\x1b[?25h") > output.rfind("\x1b[?25l")  # The cursor is visible again.
    assert capsys.readouterr().out == "a\nb\n"


@pytest.mark.parametrize(("is_terminal", "terminal_type"), [(False, "xterm"), (True, "dumb")])
def test_pipe_or_dumb_terminal_shows_nothing(monkeypatch, is_terminal, terminal_type):
    assert capture_bar(monkeypatch, is_terminal, terminal_type) == ""
