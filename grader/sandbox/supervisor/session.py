"""Runs one student's files in a supervised guest process, which can be replaced after a failure."""

import logging
import marshal
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Self

from grader.sandbox.confinement.policy import NOBODY_ID
from grader.sandbox.protocol.batch import BatchCall, CallResult
from grader.sandbox.protocol.errors import UNREADABLE_REPLY, format_untrusted
from grader.sandbox.protocol.framing import pack_supervisor_message
from grader.sandbox.protocol.messages import Control, Operation
from grader.sandbox.protocol.program import ProgramRequest, ScriptOperation
from grader.sandbox.protocol.shared_names import get_exception_names
from grader.sandbox.supervisor.backends.base import ProcessBackend
from grader.sandbox.supervisor.connection import SupervisorConnection
from grader.sandbox.supervisor.failures import (
    UNKNOWN_LOCATION,
    Files,
    LoadFailure,
    SandboxFailure,
    SourceLocation,
    create_exit_failure,
    create_memory_failure,
    validate_location,
)
from grader.sandbox.supervisor.patch_tracker import PatchTargets, PatchTracker
from grader.sandbox.supervisor.program import Program, ProgramGroup, ProgramRun, Streams
from grader.sandbox.supervisor.resource_monitor import TimeLimits
from grader.sandbox.supervisor.scratch_directory import ScratchDirectory
from grader.sandbox.supervisor.state import (
    ArgumentMapper,
    BoundaryUse,
    CallInterceptor,
    ExecutionRecord,
    GuestExtras,
    SessionState,
)
from grader.sandbox.supervisor.statement_tracker import StatementTracker
from grader.sandbox.supervisor.transport import ExchangeListener, GuestTransport

_logger = logging.getLogger(__name__)

_MAX_FRAMES = 1000
_NO_EXTRAS = GuestExtras()
_NO_LISTENER = ExchangeListener()
_DEFAULT_TIME_LIMITS = TimeLimits.from_cpu_seconds(1)


class SandboxSession:
    """Call `start_process` and `start_timer`, then load modules and call what they define.

    Any request, including one through a proxy, raises SandboxFailure if the guest exceeds a limit
    or exits. `start_process` then gives a new guest. `preload` names the libraries that `files`
    import, and selects a fork server that has already imported them.
    """

    def __init__(
        self, backend: ProcessBackend, files: Files, preload: tuple[str, ...] = ()
    ) -> None:
        self._backend = backend
        self.preload = preload
        self._state = SessionState(files, backend.policy.libraries)
        self._scratch = ScratchDirectory("")
        self._transport: GuestTransport | None = None
        self._connection: SupervisorConnection | None = None
        self._started_process_count = 0
        self._memory_mb = 0
        self._patch_targets: PatchTargets | None = None
        self._extras = _NO_EXTRAS
        self._time_limits = _DEFAULT_TIME_LIMITS
        self._definitions_only = False
        self._has_load_timed_out = False
        self._programs = ProgramGroup(backend, self._state)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def files(self) -> Files:
        return self._state.files

    @property
    def scratch_directory(self) -> str:
        """The working directory of the latest guest, or "" before the first."""
        return self._scratch.path

    @property
    def record(self) -> ExecutionRecord:
        """What has happened since the last `start_timer`. Callers must not modify it."""
        return self._state.record

    @property
    def program_runs(self) -> list[ProgramRun]:
        """The programs that were started since the last `start_timer`, in order."""
        return self._programs.runs

    @property
    def is_alive(self) -> bool:
        """Whether a guest was started and has been neither closed nor aborted."""
        return self._transport is not None and self._transport.is_open

    @property
    def process_generation(self) -> int:
        """A number that increases whenever a guest is started, closed or aborted."""
        return 2 * self._started_process_count - self.is_alive

    @property
    def skipped_statements(self) -> dict[SourceLocation, str]:
        """The top-level statements that loading skipped, with the reason for each."""
        return self._state.skipped_statements

    @property
    def violated_rules(self) -> dict[str, SourceLocation]:
        """Each of `policy.RULES` that a guest reported violating, with the first location."""
        return self._state.violated_rules

    @property
    def boundary_use(self) -> BoundaryUse:
        """The riskiest thing that has crossed to or from any guest of this session."""
        return self._state.boundary_use

    @property
    def has_load_timed_out(self) -> bool:
        """Whether any `load_module` has reached the wall-clock limit."""
        return self._has_load_timed_out

    def start_process(
        self,
        memory_mb: int = 512,
        patch_targets: PatchTargets | None = None,
        extras: GuestExtras = _NO_EXTRAS,
    ) -> None:
        """Replace any running guest with a new one, in an emptied scratch directory."""
        self.close()
        self._memory_mb, self._patch_targets, self._extras = memory_mb, patch_targets, extras
        sources = {name: source for name, source in self.files.items() if name.endswith(".py")}
        sources |= extras.sources
        first_frame = pack_supervisor_message([Control.INITIALIZE, sources, self._definitions_only])
        process = self._backend.start_guest(memory_mb, extras.preload or self.preload)
        runs_as_nobody = self._backend.policy.confinement == "user"
        transport = GuestTransport(process, memory_mb, self._state, runs_as_nobody, first_frame)
        self._transport = transport
        self._started_process_count += 1
        transport.monitor.start_timer(self._time_limits)

        self._scratch = ScratchDirectory(process.scratch_directory)
        self._scratch.reset()
        for name, content in self.files.items():
            # Modules are imported from memory, so only one that may read itself goes to disk.
            if name not in sources or b"__file__" in content:
                self.write_file(name, content)
        for name, content in extras.data_files.items():
            self.write_file(name, content)

        tracker = None
        if patch_targets and patch_targets.needs_tracking:
            tracker = PatchTracker(patch_targets, self.scratch_directory)
        interns_constants = patch_targets is not None and patch_targets.checks_identity
        self._connection = SupervisorConnection(transport, self._state, tracker, interns_constants)

    def close(self) -> None:
        """Kill the guest, if there is one. `start_process` can still be called afterwards."""
        self._programs.close()
        if self._transport:
            self._transport.close()
        self._transport = self._connection = None

    def write_file(self, name: str, content: bytes) -> str:
        """Write `content` to `name` in the scratch directory, and return the absolute path."""
        return self._scratch.write_file(name, content)

    def write_sources(self, directory: str = "") -> None:
        """Write the session's files, as executables, to `directory` in the scratch directory."""
        for name, content in self.files.items():
            os.chmod(self.write_file(os.path.join(directory, name), content), 0o755)

    def set_exchange_listener(self, listener: ExchangeListener) -> None:
        """Notify `listener` for as long as the current guest lives."""
        assert self._transport
        self._transport.listener = listener

    def start_program(self, request: ProgramRequest, streams: Streams) -> Program:
        """Run `request` in a new process, confined like the guest and in its scratch directory.

        Call `write_sources` first. The programs of one test share its time limits, and are killed
        when it ends. The caller still owns the descriptors in `streams`.
        """
        if failure := self.record.failure:
            raise failure
        self._get_connection()  # A closed session's scratch directory may be another's by now.
        listener = (self._transport and self._transport.listener) or _NO_LISTENER
        listener.before_send(marshal.dumps(tuple(request), 2))
        if self._backend.policy.confinement == "user":
            self._scratch.change_owner(NOBODY_ID)
        preload = self._extras.preload or self.preload
        return self._programs.start_program(
            request, streams, listener, preload, self._memory_mb, self._time_limits
        )

    def start_timer(
        self, limits: TimeLimits, allowed_operators: frozenset[str] | None = None
    ) -> None:
        """Start a new `record`, and enforce `limits` from now on.

        A proxy forwards an operator with a local operand only if its name is in
        `allowed_operators`. None allows all of them.
        """
        self._time_limits = limits
        self._programs.reset()
        self._state.record = ExecutionRecord(used_guard=self._state.has_guarded_class)
        self._state.allowed_operators = allowed_operators
        if self._connection and self._transport and self._transport.is_open:
            self._transport.monitor.start_timer(limits)
            self._connection.start_test()

    def stop_timer(self) -> float:
        """Return the CPU seconds used since `start_timer`, or 0 if the guest has ended.

        If the guest exceeded a limit after it was last sampled, abort it.
        """
        if not (self._transport and self._transport.is_open):
            return 0.0
        monitor = self._transport.monitor
        cpu_seconds, failure = monitor.read_cpu_seconds(), None
        if self._programs.runs:
            self._programs.kill_all()
            cpu_seconds += self._programs.sum_cpu_seconds()
            failure = next((run.failure for run in self.program_runs if run.failure), None)
        if failure := failure or monitor.check_totals(cpu_seconds):
            self.abort(failure)
        return cpu_seconds

    def load_module(
        self, module_name: str, names: tuple[str, ...] = (), reload: bool = False
    ) -> dict[str, Any]:
        """Import a student's module, and return those of `names` that it defines.

        If its top-level code hangs or crashes, retry once in a new guest without the demo code.
        For a notebook, first retry without only the statement that was running.
        Raise LoadFailure if the module cannot be imported.
        """
        statements = self._state.statements
        statements.is_loading = True
        try:
            connection = self._get_connection()
            return dict(connection.request(Operation.LOAD_MODULE, module_name, reload, names))
        except SandboxFailure as failure:
            self._has_load_timed_out |= failure.is_wall_clock_timeout
            if not (statement := statements.exclude_current_statement()):
                if self._definitions_only:
                    raise LoadFailure(failure.message, failure.location) from None
                self._definitions_only = True
            self.start_process(self._memory_mb, self._patch_targets, self._extras)
            self.start_timer(self._time_limits, self._state.allowed_operators)
            values = self.load_module(module_name, names)
            self._state.skipped_statements[statement or failure.location] = failure.message
            return values
        except BaseException as error:
            if error is not self.record.last_exception:
                _logger.debug("Loading %r raised %s", module_name, format_untrusted(error))
                raise LoadFailure(f"sent {UNREADABLE_REPLY}", UNKNOWN_LOCATION) from None
            message = f"raised {get_exception_names(type(error))[0]}"
            raise LoadFailure(message, self.record.last_exception_location, error) from None
        finally:
            statements.is_loading = False

    def propagate_errors(self, is_enabled: bool) -> None:
        """Set whether the guest imports modules as scripts, skipping none of their statements."""
        definitions_only = self._definitions_only and not is_enabled
        connection = self._get_connection()
        connection.request(ScriptOperation.PROPAGATE_ERRORS, is_enabled, definitions_only)

    def import_script(self, module_name: str) -> None:
        """Execute a student's module again. Unlike `load_module`, raise whatever it raises."""
        with self._run_as_script() as connection:
            connection.request(Operation.LOAD_MODULE, module_name, True, ())

    def run_script(
        self, path: str, run_name: str | None, initial_globals: Mapping[str, Any]
    ) -> tuple[tuple[str, ...], Callable[[str], Any]]:
        """Call `runpy.run_path` in the guest. Return the script's global names, and a getter."""
        with self._run_as_script() as connection:
            pairs = tuple(initial_globals.items())
            names, get_value = connection.request(ScriptOperation.RUN_PATH, path, run_name, pairs)
        return tuple(names), get_value

    @contextmanager
    def _run_as_script(self) -> Iterator[SupervisorConnection]:
        self.propagate_errors(True)
        try:
            yield self._get_connection()
        finally:
            if self.is_alive:
                self.propagate_errors(False)

    def change_directory(self, path: str) -> None:
        """Change the guest's working directory."""
        self._get_connection().request(ScriptOperation.CHANGE_DIRECTORY, path)

    def reset_load_state(self) -> None:
        """Forget the skipped statements, and make later guests run demo code again."""
        self._definitions_only = False
        self._state.skipped_statements = {}
        self._state.statements = StatementTracker()

    def get_module_attribute(self, module: str, name: str) -> Any:
        """Return the attribute `name` of the student's `module`, which is imported if necessary."""
        return self._access_module(module, Operation.GET_ATTRIBUTE, name)

    def set_module_attribute(self, module: str, name: str, value: object) -> None:
        """Set the attribute `name` of the student's `module` to `value`."""
        self._access_module(module, Operation.SET_ATTRIBUTE, name, value)

    def delete_module_attribute(self, module: str, name: str) -> None:
        """Delete the attribute `name` of the student's `module`."""
        self._access_module(module, Operation.DELETE_ATTRIBUTE, name)

    def list_module_attributes(self, module: str) -> list[str]:
        """Return `dir` of the student's `module`."""
        return list(self._access_module(module, Operation.LIST_ATTRIBUTES))

    def call_function(self, function_proxy: object, arguments: tuple[Any, ...]) -> Any:
        """Call `function_proxy`, bypassing the argument mapper and the call interceptor."""
        return self._get_connection().request(Operation.CALL, function_proxy, None, *arguments)

    def call_batch(
        self, module_name: str, function_name: str, calls: Sequence[BatchCall]
    ) -> list[CallResult]:
        """Make all of `calls` in one request. Containers in the results are not synchronized."""
        return self._get_connection().call_batch(module_name, function_name, calls)

    def fetch_last_exception(self) -> tuple[BaseException | None, list[SourceLocation]]:
        """Return the last exception in any batch, and the stack of the last in any request.

        The stack has only the student's frames, outermost first. Both may encode a graded input.
        """
        match self._get_connection().request(Operation.GET_LAST_EXCEPTION):
            case (BaseException() | None as error, tuple(frames)):
                pairs = (f for f in frames[-_MAX_FRAMES:] if type(f) is tuple and len(f) == 2)
                locations = (validate_location(self.files, *pair) for pair in pairs)
                return error, [location for location in locations if location.file]
        return None, []

    def set_argument_mapper(self, mapper: ArgumentMapper | None) -> None:
        """Replace each argument of a call through a proxy with `mapper(argument)`."""
        self._state.argument_mapper = mapper

    def set_call_interceptor(self, interceptor: CallInterceptor | None) -> None:
        """Route each call through a proxy to `interceptor(function, args, keywords, call)`.

        The interceptor must return `call(function, args, keywords)`.
        """
        self._state.call_interceptor = interceptor

    def record_failure(self, failure: SandboxFailure) -> SandboxFailure:
        """Fail the current test even if it catches `failure`. Return its first failure."""
        return self._state.record_failure(failure)

    def abort(self, failure: SandboxFailure) -> SandboxFailure:
        """Kill the guest and record `failure`. Return the current test's first failure."""
        self.close()
        return self.record_failure(failure)

    def create_memory_failure(self, location: SourceLocation = UNKNOWN_LOCATION) -> SandboxFailure:
        """Return, without recording it, the failure for exceeding the guest's memory limit."""
        return create_memory_failure(self._memory_mb, location)

    def _access_module(self, module: str, operation: str, *arguments: object) -> Any:
        connection = self._get_connection()
        return connection.request(Operation.ACCESS_MODULE, module, operation, *arguments)

    def _get_connection(self) -> SupervisorConnection:
        if not (self._connection and self.is_alive):
            raise self.record_failure(create_exit_failure())
        return self._connection
