"""Formats a student's prints and traceback. The guest must have seen no graded input."""

from itertools import groupby

from grader.results.messages import format_source_location
from grader.results.models import Trace
from grader.sandbox.supervisor.api import Files, SandboxFailure, SandboxSession, SourceLocation
from grader.util.log import log_exception
from grader.util.text import escape_unprintable, truncate_text

_MAX_OUTPUT_LINES = 8
_MAX_FRAMES = 4
_MAX_LINE_LENGTH = 160


def fetch_exception(
    session: SandboxSession, location: SourceLocation
) -> tuple[BaseException | None, list[SourceLocation]]:
    """Return a batch's last exception, and the stack of the exception raised at `location`."""
    error = None
    stack: list[SourceLocation] = []
    try:
        if session.is_alive:
            error, stack = session.fetch_last_exception()
    except (Exception, SandboxFailure):
        log_exception("fetch the last exception")
    return error, stack if stack[-1:] == [location] else [location] * bool(location.file)


def create_trace(files: Files, output: str, stack: list[SourceLocation]) -> Trace | None:
    """Return None if there is neither `output` nor a `stack`."""
    output_lines = output.rstrip().split("\n") if output.strip() else []
    if len(output_lines) > _MAX_OUTPUT_LINES:
        output_lines[_MAX_OUTPUT_LINES - 1 :] = ["..."]
    frames = [(location, len([*group])) for location, group in groupby(stack)]
    entries = [_format_frame(files, *frame) for frame in frames[:1] + frames[1:][1 - _MAX_FRAMES :]]
    if len(frames) > _MAX_FRAMES:
        entries.insert(1, "...")
    if not (output_lines or entries):
        return None
    return Trace([*map(_format_line, output_lines)], [*map(_format_line, entries)])


def read_source_line(files: Files, location: SourceLocation) -> str:
    """Return the text at `location`, bounded and escaped."""
    line = files[location.file].splitlines()[location.line - 1]
    return _format_line(line.decode("utf-8-sig", "replace").strip())


def _format_frame(files: Files, location: SourceLocation, repeat_count: int) -> str:
    repeats = " (repeated)" if repeat_count > 1 else ""
    return (
        f"{format_source_location(files, *location)}{repeats}: {read_source_line(files, location)}"
    )


def _format_line(text: str) -> str:
    return truncate_text(escape_unprintable(text.rstrip().expandtabs(4)), _MAX_LINE_LENGTH)
