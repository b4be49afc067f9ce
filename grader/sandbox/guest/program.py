"""Runs one `ProgramRequest` in a new guest, as the `python` command would, and exits."""

import atexit
import builtins
import gc
import io
import os
import random
import sys
import warnings
from _io import _IOBase  # Unlike `io.IOBase`, it is no ABC, so a check writes to no cache.
from collections.abc import Callable
from contextlib import suppress
from os import _exit  # bound now, because students patch os
from types import ModuleType
from typing import Any, NoReturn, TextIO

from grader.sandbox.confinement.interpreter import write_all
from grader.sandbox.guest.bytecode_cache import compile_script
from grader.sandbox.guest.importer import SubmissionImporter
from grader.sandbox.protocol.adapters.registry import seed_library_generators
from grader.sandbox.protocol.framing import pack_guest_message
from grader.sandbox.protocol.program import ProgramRequest
from grader.sandbox.protocol.shared_names import get_exception_names

_USAGE_STATUS = 2
_FLUSH_FAILURE_STATUS = 120
_IGNORED_WARNINGS = (ResourceWarning, ImportWarning, PendingDeprecationWarning, DeprecationWarning)
_WARNING_FILTERS = [("ignore", None, category, None, 0) for category in _IGNORED_WARNINGS]

_preopened_streams: dict[str, TextIO] = {}
_preopened_files: list[Any] = []  # with their buffers, which a program may detach


def run_program(
    request: ProgramRequest, seed: int, report_fd: int, scratch_directory: str
) -> NoReturn:
    """Run `request` on descriptors 0 to 2.

    Two messages may go to `report_fd`: [a new cache entry, in hexadecimal], and for an uncaught
    exception, [class name, file, line].
    """

    def store_entry(entry: bytes) -> None:
        write_all(report_fd, pack_guest_message([entry.hex()]))

    status = 1
    try:
        configure_interpreter(request, seed, scratch_directory)
        try:
            execute_request(request, store_entry)
            status = 0
        except SystemExit as exit_request:
            status = _get_exit_status(exit_request.code)
        except BaseException as error:
            _report_exception(error, report_fd, scratch_directory)
        if not _finalize_interpreter():
            status = _FLUSH_FAILURE_STATUS
    finally:
        _exit(status)


def preopen_streams() -> None:
    """Open the streams that forked programs inherit. Descriptors 0 to 2 must be pipes."""
    _preopened_streams.update(_open_streams(is_unbuffered=False))
    for stream in (_preopened_streams["stdout"], _preopened_streams["stderr"]):
        _preopened_files.extend((stream, stream.buffer))


def _open_streams(is_unbuffered: bool) -> dict[str, TextIO]:
    """Return streams on descriptors 0 to 2, by their names in `sys`."""
    streams: dict[str, TextIO] = {}
    for fd, name in enumerate(("stdin", "stdout", "stderr")):
        is_direct = is_unbuffered and fd > 0
        buffer = open(fd, "wb" if fd else "rb", 0 if is_direct else -1, closefd=False)  # noqa: SIM115
        getattr(buffer, "raw", buffer).name = f"<{name}>"  # type: ignore[misc]
        stream = streams[name] = streams[f"__{name}__"] = io.TextIOWrapper(
            buffer,
            "utf-8",
            "backslashreplace" if name == "stderr" else "surrogateescape",
            newline=None if sys.platform == "win32" else "\n",
            line_buffering=name == "stderr",
            write_through=is_direct,
        )
        stream.mode = "w" if fd else "r"  # type: ignore[misc]
    return streams


def configure_interpreter(request: ProgramRequest, seed: int, scratch_directory: str) -> None:
    """Attributes of `sys` are replaced and never modified, so that a warm-up can restore them."""
    os.chdir(request.directory or scratch_directory)
    variables = dict(request.variables)
    for name, value in variables.items():
        os.environ[name] = value
    is_unbuffered = "u" in request.flags or bool(variables.get("PYTHONUNBUFFERED"))
    is_preopened = _preopened_streams and not is_unbuffered
    streams = _preopened_streams if is_preopened else _open_streams(is_unbuffered)
    for name, stream in streams.items():
        setattr(sys, name, stream)
    # A program imports its modules from disk, and no statement of theirs is skipped.
    sys.meta_path = [finder for finder in sys.meta_path if type(finder) is not SubmissionImporter]
    sys.path = [*filter(None, variables.get("PYTHONPATH", "").split(os.pathsep)), *sys.path]
    warnings.resetwarnings()
    warnings.filters += _WARNING_FILTERS  # type: ignore[operator]
    if request.omits_prompts:
        builtins.input = lambda prompt="", read=input: read()  # type: ignore[misc]
    random.seed(seed)
    seed_library_generators(seed)


def execute_request(request: ProgramRequest, store_entry: Callable[[bytes], None]) -> None:
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module)["__builtins__"] = builtins
    kind, target = request.kind, request.target
    program_name = {"path": target, "module": "-m", "code": "-c", "stdin": "-"}[kind]
    sys.argv = [program_name, *request.arguments]
    path = os.path.abspath(target) if kind == "path" else "<string>"
    if not {"I", "P"} & {*request.flags}:
        sys.path.insert(0, os.path.dirname(path) if kind == "path" else os.getcwd())
    if kind == "module":
        import runpy

        vars(runpy)["_run_module_as_main"](target)
        return
    optimization = min(request.flags.count("O"), 2)
    if kind == "path":
        module.__file__ = path
        script = _read_script(path)
        code = compile_script(script, path, optimization, request.cache_entry, store_entry)
    else:
        source = sys.stdin.read() if kind == "stdin" else target
        code = compile(source, path, "exec", dont_inherit=True, optimize=optimization)
    try:
        exec(code, vars(module))
    finally:
        # After a file, but not after -c or -m, Python flushes before it prints a traceback.
        if kind != "code":
            _flush_files([getattr(sys, name, None) for name in ("stderr", "stdout")])


def _read_script(path: str) -> bytes:
    try:
        with io.FileIO(path) as file:
            return file.readall()
    except OSError as error:
        print(f"python: can't open file {path!r}: {error}", file=sys.stderr)
        sys.exit(_USAGE_STATUS)


def _flush_files(files: list[Any]) -> None:
    for file in files:
        try:  # noqa: SIM105 (`suppress` would copy several pages in each fork)
            file.flush()
        except Exception:
            pass


def _get_exit_status(code: object) -> int:
    if code is None or isinstance(code, int):
        return (code or 0) & 0xFF
    print(code, file=sys.stderr)
    return 1


def _report_exception(error: BaseException, report_fd: int, scratch_directory: str) -> None:
    traceback = error.__traceback__
    while traceback and traceback.tb_frame.f_globals.get("__package__") == __package__:
        traceback = traceback.tb_next
    error.__traceback__ = traceback
    locations = []
    while traceback:
        locations.append((traceback.tb_frame.f_code.co_filename, traceback.tb_lineno))
        traceback = traceback.tb_next
    if isinstance(error, SyntaxError):
        locations.append((str(error.filename), error.lineno or 0))
    own_locations = [found for found in locations if found[0].startswith(scratch_directory)]
    report = [get_exception_names(type(error))[0], *(own_locations or [("", 0)])[-1]]
    with suppress(OSError):  # The program has closed the descriptor.
        write_all(report_fd, pack_guest_message(report))
    sys.excepthook(type(error), error, error.__traceback__)


def _finalize_interpreter() -> bool:
    """Join threads, run exit handlers and flush open files. Return whether stdout was flushed."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    # The collector does not list the preopened streams, which the fork server has frozen.
    files = [value for value in gc.get_objects() if issubclass(type(value), _IOBase)]
    _flush_files([*_preopened_files, *files])
    vars(sys.modules["__main__"]).clear()  # runs finalizers, which complete a gzip or zip file
    gc.collect()
    return flush_streams()


def flush_streams() -> bool:
    """Return whether stdout and stderr were flushed."""
    try:
        for stream in (sys.stdout, sys.stderr):
            if stream and not stream.closed:
                stream.flush()
    except OSError:
        return False
    return True
