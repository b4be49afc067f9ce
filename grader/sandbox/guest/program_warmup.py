"""Does once, in the fork server, the work that each forked program would repeat.

The first calls of a function fill caches and specialize its bytecode. In a fork, each of those
writes copies a page, which costs far more than the call.
"""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from grader.sandbox.guest import program
from grader.sandbox.protocol.program import ProgramRequest

_WARMUP_RUN_COUNT = 10  # Python 3.11 specializes a function after 8 calls.
_ORIGINAL_STREAMS = sys.stdin, sys.stdout, sys.stderr  # Otherwise each program would close them.
_SAMPLE_SOURCE = """\
import argparse, sys
parser = argparse.ArgumentParser(description="sample")
parser.add_argument("count", type=int)
parser.add_argument("--mode", choices=["a", "b"], default="a")
parser.add_argument("--flag", action="store_true")
parser.parse_args()
print(sys.stdin.read(), sys.stdin.readline(), *sys.stdin)
print(parser.format_usage(), file=sys.stderr)
"""


def warm_up_programs(scratch_directory: str) -> None:
    """Descriptors 0 to 2 must be the null device. The interpreter's settings are restored."""
    if "argparse" not in sys.modules:  # It is preloaded for each suite that may run a program.
        return
    requests = [  # -P keeps the scratch directory off `sys.path`, so nothing is imported from it.
        ProgramRequest("path", os.devnull),
        ProgramRequest("code", _SAMPLE_SOURCE, ("1", "--mode", "b", "--flag"), flags="P"),
    ]
    for request in requests * _WARMUP_RUN_COUNT:
        with _restore_interpreter():
            program.configure_interpreter(request, 0, scratch_directory)
            program.execute_request(request, lambda _: None)
            program.flush_streams()
    _open_streams_on_pipe()


@contextmanager
def _restore_interpreter() -> Iterator[None]:
    attributes, main_module = {**vars(sys)}, sys.modules["__main__"]
    try:
        with warnings.catch_warnings():
            yield
    finally:
        vars(sys).update(attributes)
        sys.modules["__main__"] = main_module


def _open_streams_on_pipe() -> None:
    """A stream records whether its descriptor is seekable, and a program's are always pipes."""
    null_fd, (read_fd, write_fd) = os.dup(0), os.pipe()
    for target_fd, fd in enumerate((read_fd, write_fd, write_fd)):
        os.dup2(fd, target_fd)
    program.preopen_streams()
    for target_fd in range(3):
        os.dup2(null_fd, target_fd)
    for fd in (null_fd, read_fd, write_fd):
        os.close(fd)
