"""Reads a guest's faulthandler dump, and finds the student's lines in it."""

import ast
import re
from time import monotonic

from grader.sandbox.supervisor.backends.base import GuestProcess
from grader.sandbox.supervisor.failures import (
    UNKNOWN_LOCATION,
    Files,
    SourceLocation,
    validate_location,
)

MAX_DUMP_BYTES = 20_000
DUMP_TIMEOUT_SECONDS = 0.5
CRASH_DUMP_PREFIXES = (b"Fatal Python", b"Windows fatal")

# The outermost frame of a guest, and faulthandler's mark for a truncated stack.
_DUMP_SUFFIXES = (b'"<string>", line 1 in <module>\n', b"...\n")
_FRAME_PATTERN = re.compile(rb'File "([^"\n]*?)([^"\n/\\]+)", line (\d{1,7}) in ')
# Frames are matched by file name, and a student may also have a main.py or a connection.py.
_SANDBOX_DIRECTORY_PATTERN = re.compile(rb"grader[/\\]sandbox[/\\]((guest|protocol)[/\\]|$)")
_BLAMED_NODE_TYPES = (
    (ast.While,),
    (ast.For,),
    (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef),
)


def read_traceback_dump(process: GuestProcess) -> bytes:
    """Read faulthandler output until the final frame, MAX_DUMP_BYTES or DUMP_TIMEOUT_SECONDS."""
    dump, deadline = b"", monotonic() + DUMP_TIMEOUT_SECONDS
    while monotonic() < deadline and len(dump) < MAX_DUMP_BYTES:
        data = process.receive()
        dump += data or b""
        if data == b"" or dump.endswith(_DUMP_SUFFIXES):
            break
    return dump


def parse_stack(dump: bytes, files: Files) -> list[SourceLocation]:
    """Return the frames of `dump` that are in `files`, innermost first."""
    locations = (
        validate_location(files, file.decode(errors="replace"), int(line))
        for directory, file, line in _FRAME_PATTERN.findall(dump[:MAX_DUMP_BYTES])
        if not _SANDBOX_DIRECTORY_PATTERN.search(directory)
    )
    return [location for location in locations if location.file]


def find_enclosing_loop(stack: list[SourceLocation], files: Files) -> SourceLocation:
    """Return the line to report for a CPU timeout with this `stack`.

    That is the outermost `while`, or else the outermost `for`, or else the outermost definition.
    Unlike the line that happened to be running, it is the same on every run.
    """
    if not stack:
        return UNKNOWN_LOCATION
    trees = {file: ast.parse(files[file]) for file in {location.file for location in stack}}
    for node_types in _BLAMED_NODE_TYPES:
        for file, line in reversed(stack):
            for node in ast.walk(trees[file]):
                if isinstance(node, node_types) and node.lineno <= line <= (node.end_lineno or 0):
                    return SourceLocation(file, node.lineno)
    return stack[-1]
