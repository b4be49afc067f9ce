"""Replaces the standard library's ways to run a program, for as long as a suite's code runs.

A student's file then runs in a guest. Whatever cannot run there is refused, and never started.
"""

import importlib.util
import os
import runpy
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, partial, wraps
from importlib.abc import Loader
from importlib.machinery import FileFinder, ModuleSpec
from itertools import filterfalse
from pathlib import Path
from traceback import walk_stack
from types import ModuleType
from typing import Any, NoReturn

from grader.course.layout import to_filename, to_module_name
from grader.runner.import_hook import ProxyImporter, find_active_importer
from grader.runner.programs.job import Job
from grader.runner.unsupported_command import UnsupportedCommandError
from grader.runner.workspace import Workspace, get_workspace, is_guest_writable
from grader.sandbox.supervisor.api import SandboxPopen, Streams

_REFUSED_OS_FUNCTIONS = (
    *("execv", "execve", "spawnv", "spawnve", "spawnvp", "spawnvpe"),
    *("posix_spawn", "posix_spawnp", "forkpty", "startfile"),
)
_PACKAGE_DIRECTORY = Path(__file__).parents[2]  # It holds the bundled course's suites.
_ORIGINAL_ENVIRONMENT = dict(os.environ)
_ORIGINAL_ENCODED_ITEMS = frozenset(vars(os.environ)["_data"].items())
_Function = Callable[..., Any]


@cache
def install_interception() -> None:
    """Call it before any suite is imported, since a suite may bind these functions to names."""
    _intercept(subprocess.Popen, "_execute_child", _execute_child)
    _intercept(os, "system", _run_system_command)
    _intercept(runpy, "run_path", _run_path)
    _intercept(runpy, "run_module", _run_module)
    _intercept(importlib.util, "spec_from_file_location", _create_file_spec)
    for name in _REFUSED_OS_FUNCTIONS:
        if hasattr(os, name):
            _intercept(os, name, partial(_refuse_function, name))
    sys.path_hooks.insert(0, _hide_guest_directory)


def _intercept(owner: object, name: str, replacement: _Function) -> None:
    """While a suite runs, call `replacement(importer, original, ...)` instead of the function."""
    original = getattr(owner, name)

    @wraps(original)
    def call_function(*args: Any, **keywords: Any) -> Any:
        importer = find_active_importer()
        if importer is None or _is_exempt_caller():
            return original(*args, **keywords)
        return replacement(importer, original, *args, **keywords)

    setattr(owner, name, call_function)


def _is_exempt_caller() -> bool:
    """Return whether the sandbox is calling, or an installed library that is being imported."""
    for frame, _ in walk_stack(sys._getframe()):
        code = frame.f_code
        if code is SandboxPopen.__init__.__code__ and type(frame.f_locals["self"]) is SandboxPopen:
            return True
        if code.co_name == "<module>":
            path = Path(code.co_filename)
            is_installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
            return is_installed and not path.is_relative_to(_PACKAGE_DIRECTORY)
        if str(frame.f_globals.get("__name__")).startswith("grader.runner.suite"):
            break
    return False


def _hide_guest_directory(path: str) -> FileFinder:
    """As a path hook, find no module in a directory or archive that a guest can write to."""
    if is_guest_writable(path):
        return FileFinder(path)  # It has no loaders.
    raise ImportError


@contextmanager
def _use_workspace(importer: ProxyImporter) -> Iterator[Workspace]:
    """Fail the test for an unsupported command, even if the test catches the exception."""
    session = importer.require_session()
    try:
        yield get_workspace()
    except UnsupportedCommandError as error:
        raise session.record_failure(error) from None


def _refuse_function(name: str, importer: ProxyImporter, *_: object, **__: object) -> NoReturn:
    with _use_workspace(importer):
        raise UnsupportedCommandError(f"starts another program with os.{name}. Use subprocess.run")


def _start_job(
    importer: ProxyImporter,
    command: str | list[str],
    streams: Streams,
    directory: Any = None,
    environment: Mapping[Any, Any] | None = None,
) -> Job:
    variables = _find_changed_variables(os.environ if environment is None else environment)
    streams = streams._replace(
        stdout=_find_captured_fd(sys.stdout) if streams.stdout is None else streams.stdout,
        stderr=_find_captured_fd(sys.stderr) if streams.stderr is None else streams.stderr,
    )
    with _use_workspace(importer) as workspace:
        workspace.write_sources()
        absolute_directory = os.path.abspath(os.fsdecode(directory or "."))
        return Job(workspace, command, absolute_directory, variables, streams)


def _find_changed_variables(environment: Mapping[Any, Any]) -> dict[str, str]:
    """A variable that the test did not set may be one of the teacher's secrets."""
    items: Iterable[tuple[Any, Any]] = environment.items()
    if isinstance(environment, os._Environ):  # Its own methods decode and record every variable.
        items = filterfalse(
            _ORIGINAL_ENCODED_ITEMS.__contains__, vars(environment)["_data"].items()
        )
    return {
        name: value
        for name, value in ((os.fsdecode(key), os.fsdecode(value)) for key, value in items)
        if value != _ORIGINAL_ENVIRONMENT.get(name) and name not in ("PYTEST_CURRENT_TEST", "PATH")
    }


def _find_captured_fd(stream: Any) -> int | None:
    """Return capfd's descriptor. Other inherited output is dropped, to keep it off the terminal."""
    with suppress(OSError):  # capsys has no descriptor.
        if type(stream).__module__.startswith("_pytest."):
            return int(stream.fileno())
    return None


def _run_system_command(importer: ProxyImporter, _: _Function, command: Any) -> int:
    status = _start_job(importer, os.fsdecode(command), Streams()).wait() or 0
    if sys.platform == "win32":
        return status
    return -status if status < 0 else status << 8  # as `os.wait` encodes it


def _execute_child(importer: ProxyImporter, _: _Function, popen: Any, *parameters: Any) -> None:
    """Give `popen` a Job instead of a process. Popen itself still serves the pipes."""
    args, executable, _, _, _, directory, environment, _, _, uses_shell = parameters[:10]
    handles = parameters[10:16]
    is_text = isinstance(args, str | bytes | os.PathLike)
    argv = [*map(os.fsdecode, [args] if is_text else args)]
    if sys.platform == "win32" and is_text and not uses_shell:
        argv = [word.strip('"') for word in shlex.split(argv[0], posix=False)]
    if executable and not uses_shell:
        argv[0] = os.fsdecode(executable)
    streams = Streams(*map(_to_fd, (handles[0], handles[3], handles[5])))
    job = _start_job(importer, argv[0] if uses_shell else argv, streams, directory, environment)
    popen._close_pipe_fds(*handles)
    if sys.platform == "win32":
        for fd in {*streams} - {None}:
            os.close(fd)

    def poll(timeout: float | None = 0) -> int | None:
        popen.returncode = status = job.wait(timeout)
        return status

    def wait(timeout: float | None) -> int:
        if (status := poll(timeout)) is None:
            raise subprocess.TimeoutExpired(args, timeout or 0)
        return status

    kill = partial(job.send_signal, getattr(signal, "SIGKILL", signal.SIGTERM))
    vars(popen).update(poll=poll, _wait=wait, kill=kill)
    vars(popen).update(send_signal=job.send_signal, terminate=job.send_signal)


def _to_fd(handle: Any) -> int | None:
    if handle == -1:
        return None
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.open_osfhandle(handle.Detach(), 0)
    return int(handle)


class _ScriptGlobals(Mapping[str, Any]):
    """The globals of a script that ran in the guest. A value crosses only when it is read."""

    def __init__(self, names: tuple[str, ...], get_value: Callable[[str], Any]) -> None:
        self._names, self._get_value = names, get_value

    def __getitem__(self, name: str) -> Any:
        if name not in self._names:
            raise KeyError(name)
        return self._get_value(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def _find_script(importer: ProxyImporter, path: Any, run_name: str | None) -> str | None:
    """Return the guest's path for the script at `path`, or None if the suite may load it itself."""
    path = os.path.abspath(os.fsdecode(path))
    is_solution = to_module_name(os.path.basename(path)) in importer.exports
    if not (is_solution or is_guest_writable(path)):
        return None
    with _use_workspace(importer) as workspace:
        if run_name != "__main__" and workspace.is_test_oracle(path):
            return None
        workspace.write_sources()
        return workspace.find_script(path)


def _run_path(
    importer: ProxyImporter,
    run_path: _Function,
    path_name: Any,
    init_globals: Mapping[str, Any] | None = None,
    run_name: str | None = None,
) -> Any:
    if (guest_path := _find_script(importer, path_name, run_name)) is None:
        return run_path(path_name, init_globals, run_name)
    session = importer.require_session()
    return _ScriptGlobals(*session.run_script(guest_path, run_name, init_globals or {}))


def _run_module(
    importer: ProxyImporter,
    run_module: _Function,
    mod_name: str,
    init_globals: Mapping[str, Any] | None = None,
    run_name: str | None = None,
    alter_sys: bool = False,
) -> Any:
    if mod_name not in importer.exports:
        return run_module(mod_name, init_globals, run_name, alter_sys)
    with _use_workspace(importer) as workspace:
        path = os.path.join(workspace.guest_directory, to_filename(mod_name))
    return runpy.run_path(path, dict(init_globals or {}), run_name or mod_name)


class _ScriptLoader(Loader):
    def __init__(self, path: str) -> None:
        self._path = path

    def exec_module(self, module: ModuleType) -> None:
        namespace = runpy.run_path(self._path, run_name=module.__name__)

        def get_attribute(name: str) -> Any:
            if name not in namespace:
                raise AttributeError(name)
            return namespace[name]

        vars(module)["__getattr__"] = get_attribute


def _create_file_spec(
    importer: ProxyImporter, create_spec: _Function, name: str, location: Any = None, **options: Any
) -> Any:
    if location is None or (guest_path := _find_script(importer, location, name)) is None:
        return create_spec(name, location, **options)
    module_name = to_module_name(os.path.basename(guest_path))
    if name != "__main__" and module_name in importer.exports:
        return importer.find_spec(module_name)
    return ModuleSpec(name, _ScriptLoader(guest_path))
