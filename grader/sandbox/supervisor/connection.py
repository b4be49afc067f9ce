"""The supervisor's end of the connection. It validates everything that the guest sends."""

import logging
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from grader.sandbox.protocol.adapters.registry import is_library_module
from grader.sandbox.protocol.atoms import find_flat_lists
from grader.sandbox.protocol.awaitables import get_loop_id, get_running_loop
from grader.sandbox.protocol.batch import BatchCall, CallResult
from grader.sandbox.protocol.connection import Body, Connection
from grader.sandbox.protocol.errors import UNREADABLE_REPLY, ProtocolError, format_untrusted
from grader.sandbox.protocol.flat_call import SIMPLE_EXCEPTIONS, flatten_arguments
from grader.sandbox.protocol.framing import pack_supervisor_message
from grader.sandbox.protocol.messages import Control, Flat, GuestEvent, Operation
from grader.sandbox.protocol.proxies import get_proxy_info
from grader.sandbox.protocol.shared_names import get_exception_names
from grader.sandbox.supervisor.access_policy import is_mock, perform_guest_operation
from grader.sandbox.supervisor.codec import SupervisorCodec
from grader.sandbox.supervisor.failures import (
    SandboxFailure,
    create_memory_failure,
    validate_location,
)
from grader.sandbox.supervisor.patch_tracker import PatchTracker
from grader.sandbox.supervisor.redirection import set_redirection_target
from grader.sandbox.supervisor.state import BoundaryUse, SessionState
from grader.sandbox.supervisor.transport import GuestTransport

_logger = logging.getLogger(__name__)

_CALL_OPERATIONS = (Operation.CALL, Operation.CALL_METHOD)
_WRAPPED_FUNCTION_SETTINGS = ("_mock_wraps", "_mock_side_effect", "side_effect")
_MAX_SKIPPED_STATEMENTS = 3
_MAX_RECORDED_OUTPUT = 10_000
_MAX_INTERNED_ITEMS = 100  # of one argument
_MAX_INTERNED_TUPLE_LENGTH = 20
_MAX_INTERNED_STRING_LENGTH = 1000


class SupervisorConnection(Connection):
    """Sends a test's requests to one guest. A request raises SandboxFailure if the guest fails."""

    _codec: SupervisorCodec

    def __init__(
        self,
        transport: GuestTransport,
        state: SessionState,
        patch_tracker: PatchTracker | None,
        interns_constants: bool,
    ) -> None:
        super().__init__(SupervisorCodec(self, state), transport.reader, transport.write)
        self._transport = transport
        self._state = state
        self._patch_tracker = patch_tracker
        self._interns_constants = interns_constants
        self._interned_constants: dict[str, object] = {}  # by repr
        self._allows_flat_calls = not patch_tracker and not interns_constants
        if patch_tracker:
            set_redirection_target(self)

    @property
    def is_open(self) -> bool:
        return self._transport.is_open

    def find_library_class(self, module: str, qualified_name: str) -> type | None:
        return self._codec.find_library_class(module, qualified_name)

    def call_library_function(self, function: object, /, *args: Any, **keywords: Any) -> Any:
        """Call the guest's own copy of the library's `function`."""
        self._state.record_boundary_use(BoundaryUse.LIBRARY)
        return super().call(function, args, keywords)

    def start_test(self) -> None:
        """Reset the budget for scanning containers, and release earlier tests' proxies soon."""
        self._codec.scanned_item_count = 0
        self._table.schedule_sweep()

    def request(self, operation: str, *arguments: Any) -> Any:
        if not self._transport.is_open:
            failure = SandboxFailure("crashed", "used an object from a process that had ended")
            raise self._state.record_failure(failure)
        self._state.record.request_count += 1
        if operation in _CALL_OPERATIONS and (loop := get_running_loop()):
            self._state.record_boundary_use(BoundaryUse.LIBRARY)
            operation, arguments = Operation.RUN_IN_LOOP, (get_loop_id(loop), operation, *arguments)
        try:
            value = super().request(operation, *arguments)
        except ProtocolError as error:
            raise self._transport.abort_on_protocol_error(error) from None
        if not self._interns_constants:
            return value
        for argument in arguments:
            items = argument[:_MAX_INTERNED_ITEMS] if type(argument) in (list, tuple) else ()
            for constant in (*items, argument):
                self._intern_constant(constant, replace=True)
        if operation == Operation.LOAD_MODULE:
            return tuple((name, self._intern_constant(item)) for name, item in value)
        return self._intern_constant(value)

    def _intern_constant(self, value: Any, replace: bool = False) -> Any:
        """Return one object for all equal small strings or tuples, so `is` survives copying."""
        if type(value) not in (str, tuple) or not _is_small_constant(value):
            return value
        if replace:
            self._interned_constants[repr(value)] = value
        return self._interned_constants.setdefault(repr(value), value)

    def call(self, function: object, args: Body, keywords: dict[str, Any]) -> Any:
        """Call a guest's `function` through the session's argument mapper and interceptor."""
        state = self._state
        state.record.has_call_after_guard = not state.has_guarded_class
        if map_argument := state.argument_mapper:
            args = tuple(map(map_argument, args))
            keywords = {name: map_argument(value) for name, value in keywords.items()}
        try:
            if intercept := state.call_interceptor:
                return intercept(function, args, keywords, self._send_call)
            return self._send_call(function, args, keywords)
        except StopIteration:
            # It would end a test's `all(map(...))` early, and the test would pass.
            if not self.is_operator_allowed("StopIteration"):
                location = state.record.last_exception_location
                state.record_failure(SandboxFailure("failed", "raised StopIteration", location))
            raise

    def _send_call(self, function: object, args: Body, keywords: dict[str, Any]) -> Any:
        """Make a flat call if the arguments and the state of the connection permit one."""
        table, transport = self._table, self._transport
        with self._lock:
            # With nothing exported or synchronized, the guest has no reason to call back.
            if (
                self._allows_flat_calls
                and not (table.exported_ids or table.snapshots or self._nesting_depth)
                and transport.is_open
                and not get_running_loop()
                and (function_id := table.ids_by_address.get(id(function)))
            ):
                arguments = flatten_arguments(args, keywords)
                if (lists := find_flat_lists(arguments)) is not None:
                    self._state.record.request_count += 1
                    try:
                        message = [Flat.CALL, function_id, args, keywords, table.sweep_proxies()]
                        transport.write(pack_supervisor_message(message))
                        return self._wait_for_flat_reply(lists, arguments)
                    except ProtocolError as error:
                        raise transport.abort_on_protocol_error(error) from None
        return super().call(function, args, keywords)

    def _wait_for_flat_reply(self, lists: list[list[Any]], arguments: Body) -> Any:
        match message := self._reader.read_message():
            case [Flat.VALUE, node]:
                return self._run_decoder(self._codec.decode, node) if type(node) is list else node
            case [Flat.ERROR, str(name), node, file, line] if name in SIMPLE_EXCEPTIONS:
                if type(args := self._run_decoder(self._codec.decode, node)) is tuple:
                    raise self._receive_exception(SIMPLE_EXCEPTIONS[name](*args), file, line)
            case [Flat.SYNCHRONIZE, list(object_ids)] if len(object_ids) == len(lists):
                self._table.register_peer_lists(object_ids, lists)
                message = self._reader.read_message()
        return self._wait_for_reply(message, arguments)

    def call_batch(
        self, module_name: str, function_name: str, calls: Sequence[BatchCall]
    ) -> list[CallResult]:
        """Make all of `calls` in one request, and return one result for each."""
        self._codec.expect_batch(len(calls))
        self.request(Operation.CALL_BATCH, module_name, function_name, tuple(calls))
        if (results := self._codec.pop_batch_results()) is None:
            _logger.debug("The reply to a batch of %d calls has no results", len(calls))
            raise self._transport.abort(SandboxFailure("crashed", f"sent {UNREADABLE_REPLY}"))
        return results

    def is_operator_allowed(self, operator_name: str) -> bool:
        """Record the use of `operator_name`, and return whether the current test allows it."""
        state = self._state
        state.record.used_operators.add(operator_name)
        is_allowed = state.allowed_operators is None or operator_name in state.allowed_operators
        if not is_allowed and state.boundary_use < BoundaryUse.LIBRARY:
            state.record.add_guard_use()
        return is_allowed

    def refuse_equality(self, proxy_class: type) -> None:
        record = self._state.record
        record.refused_equality = True
        info = get_proxy_info(proxy_class)
        # Without `__eq__` the refusal changes nothing, and that of a Series decides no assertion.
        if info.member_names & {"__eq__", "__ne__"} and not info.extends_value_library:
            module = str(proxy_class.__module__)
            if module == "unittest.mock" or self._state.is_solution_module(module):
                record.add_guard_use()

    def handle_message(self, message: Any) -> tuple[str, Body] | None:
        match message:
            case [Control.OUT_OF_MEMORY]:
                memory_mb = self._transport.monitor.memory_mb
                raise self._transport.abort(create_memory_failure(memory_mb))
            case [Control.ENCODING_FAILED, bool(is_too_deep)]:
                problem = "nested too deeply" if is_too_deep else "too large"
                raise ProtocolError(
                    f"the guest could not encode its reply (is_too_deep={is_too_deep})",
                    f"a value {problem} to be passed on",
                )
        return super().handle_message(message)

    def _perform_operation(self, operation: str, arguments: Body) -> Any:
        if operation == Operation.START_STATEMENT and self._state.statements.is_loading:
            self._transport.monitor.extend_limits()
            location = validate_location(self._state.files, *arguments)
            return self._state.statements.start_statement(location)
        if not arguments or not self._codec.was_passed_by_test(arguments[0]):
            raise TypeError("the test did not pass this object")
        # With the class of a file that a test passed, the guest could open any other file.
        if isinstance(arguments[0], type) and is_library_module(arguments[0].__module__):
            raise TypeError("the test did not pass this class")
        if operation == Operation.POLL_TASK:
            return self._task_runner.poll_task(*arguments)
        if not is_mock(arguments[0]):
            return perform_guest_operation(operation, arguments)
        with self._redirect_wrapped_function(arguments[0]):
            return perform_guest_operation(operation, arguments)

    @contextmanager
    def _redirect_wrapped_function(self, mock: Any) -> Iterator[None]:
        """Make a mock that wraps a library's function call the guest's copy, under its limits."""
        settings = mock.__dict__
        originals = {
            name: function
            for name in _WRAPPED_FUNCTION_SETTINGS
            if not isinstance(function := settings.get(name), type)
            and self._codec.find_library_name(function)
        }
        for name, function in originals.items():
            settings[name] = partial(self.call_library_function, function)
        try:
            yield
        finally:
            settings.update(originals)

    def _collect_events(self) -> list[Body]:
        return self._patch_tracker.collect_changes(self._state) if self._patch_tracker else []

    def _handle_event(self, name: str, *details: Any) -> None:
        state = self._state
        match name, *details:
            case GuestEvent.OUTPUT, "stdout" | "stderr" as stream, str(text):
                state.record.output += text[: _MAX_RECORDED_OUTPUT - len(state.record.output)]
                with suppress(UnicodeError):  # The test's stream may not support every character.
                    getattr(sys, stream).write(text)
            case GuestEvent.STATEMENT_SKIPPED, file, line, BaseException() as error:
                if len(state.skipped_statements) < _MAX_SKIPPED_STATEMENTS:
                    location = validate_location(state.files, file, line)
                    reason = f"raised {get_exception_names(type(error))[0]}"
                    state.skipped_statements.setdefault(location, reason)
            case GuestEvent.WARNING, Warning() as warning, int(line) if self._patch_tracker:
                # The guest has applied the filters. Its file name would be opened for display.
                warnings.showwarning(warning, type(warning), "<solution>", line)
            case GuestEvent.LOG_RECORD, str(logger), int(level), str(text) if self._patch_tracker:
                logging.getLogger(None if logger == "root" else logger).log(level, "%s", text)

    def _describe_exception(self, error: BaseException) -> Body:
        return (error,)

    def _receive_exception(self, *body: Any) -> BaseException:
        if len(body) != 3 or not issubclass(type(body[0]), BaseException):
            received = ", ".join(map(format_untrusted, body[:4]))
            raise ProtocolError(f"expected (exception, file, line), but received ({received})")
        error: BaseException = body[0]
        record = self._state.record
        record.last_exception = error
        record.last_exception_location = validate_location(self._state.files, *body[1:])
        return error


def _is_small_constant(value: Any) -> bool:
    if type(value) is tuple:
        return len(value) < _MAX_INTERNED_TUPLE_LENGTH and all(map(_is_small_constant, value))
    if type(value) is int:
        return abs(value) < 2**64
    if type(value) is str:
        return len(value) < _MAX_INTERNED_STRING_LENGTH
    return type(value) in (float, bool, type(None))
