"""The guest's end of the connection. It performs whatever the supervisor requests."""

from functools import cache, partial
from importlib import import_module
from typing import Any

from grader.sandbox.confinement.interpreter import write_all
from grader.sandbox.guest.event_queue import EventQueue
from grader.sandbox.guest.importer import SubmissionImporter
from grader.sandbox.guest.patch_applier import PatchApplier
from grader.sandbox.protocol.atoms import is_flat
from grader.sandbox.protocol.awaitables import wrap_coroutine
from grader.sandbox.protocol.batch import run_cases
from grader.sandbox.protocol.codec import Codec
from grader.sandbox.protocol.connection import Body, Connection
from grader.sandbox.protocol.flat_call import (
    can_discard_lists,
    flatten_arguments,
    is_simple_exception,
)
from grader.sandbox.protocol.framing import FrameReader, pack_guest_message
from grader.sandbox.protocol.messages import Flat, Operation, Reply, Tag
from grader.sandbox.protocol.object_table import ObjectTable, is_unreferenced
from grader.sandbox.protocol.operations import OPERATION_HANDLERS
from grader.sandbox.protocol.shared_names import (
    get_exception_names,
    remember_original,
    resolve_trusted_name,
)


class _EncodedValue:
    """Wraps a node that the codec must send as it is."""

    def __init__(self, node: list[Any]) -> None:
        self.node = node


class _GuestCodec(Codec):
    def _encode_object(self, value: Any, depth: int) -> Any:
        return value.node if type(value) is _EncodedValue else super()._encode_object(value, depth)

    def _decode_object(self, tag: str, node: list[Any], depth: int) -> Any:
        if tag == Tag.NAME and len(node) == 4:
            return self.table.register_peer_object(node[3], resolve_trusted_name(*node[1:3]))
        value = super()._decode_object(tag, node, depth)
        if tag == Tag.CLASS and value.__module__ == "numpy.random._generator":
            _accept_generator_proxies()
        return wrap_coroutine(value) if tag == Tag.INSTANCE else value


@cache
def _accept_generator_proxies() -> None:
    """Make `default_rng` return a proxy of a Generator, whose type its compiled check rejects."""
    module: Any = import_module("numpy.random")
    create_generator = module.default_rng
    module.default_rng = lambda seed=None: (
        seed if isinstance(seed, module.Generator) else create_generator(seed)
    )


class GuestConnection(Connection):
    """Answers the supervisor's requests, and forwards the student's calls to a test's objects."""

    def __init__(
        self,
        reader: FrameReader,
        write_fd: int,
        importer: SubmissionImporter,
        events: EventQueue,
        patch_applier: PatchApplier,
    ) -> None:
        codec = _GuestCodec(ObjectTable(is_supervisor=False), self)
        super().__init__(codec, reader, partial(write_all, write_fd))
        self._importer = importer
        self._events = events
        self._patch_applier = patch_applier
        self._doctest_namespace: dict[str, Any] = {}
        self._batch_error: BaseException | None = None

    def handle_flat_call(self, message: list[Any]) -> None:
        """Answer a `Flat.CALL` message."""
        if reply := self._run_flat_call(*message[1:]):
            message.clear()  # drops the arguments, so that the reply can release their lists
            self._send_message(*reply)

    def _run_flat_call(
        self, function_id: int, args: Body, keywords: dict[str, Any], released_ids: list[int]
    ) -> tuple[str, Body] | None:
        """Make the call and send a `Flat` reply. Return the general reply if one must follow."""
        table, codec = self._table, self._codec
        for object_id in released_ids:
            table.release(object_id)
        arguments = flatten_arguments(args, keywords)
        lists = [argument for argument in arguments if type(argument) is list]
        copies = [*map(list.copy, lists)]
        kind: str
        try:
            result = [table.objects[function_id](*args, **keywords)]  # for `is_unreferenced`
        except BaseException as error:
            kind, body = Reply.RAISE, self._describe_exception(error)
            if can_copy := is_simple_exception(error) and id(error) not in table.ids_by_address:
                error.__traceback__ = None  # Its frames refer to the lists.
        else:
            is_retained = type(result[0]) is list and not is_unreferenced(result, 0)
            can_copy = not is_retained and is_flat(result[0])
            kind, body = self._create_return_reply(result.pop(), arguments)
        holder_count = 2 if keywords else 1  # `args` or `keywords`, and `arguments` if distinct
        if (
            can_copy
            and kind != Reply.RETURN_ARGUMENT
            and can_discard_lists(lists, copies, holder_count)
            and not self._events.has_events()
        ):
            codec.synchronizes_containers = False
            if kind == Reply.RETURN:
                reply = [Flat.VALUE, codec.encode(body[0])]
            else:
                reply = [Flat.ERROR, type(body[0]).__name__, codec.encode(body[0].args), *body[1:]]
            codec.synchronizes_containers = True
            self._write(pack_guest_message(reply))
            return None
        self._write(pack_guest_message([Flat.SYNCHRONIZE, table.register_lists(lists, copies)]))
        return kind, body

    def _perform_operation(self, operation: str, arguments: Body) -> Any:
        if operation == Operation.LOAD_MODULE:
            module_name, reload, names = arguments
            if self._importer.skips_failed_statements:
                self._importer.start_statement = partial(self.request, Operation.START_STATEMENT)
            try:
                namespace = vars(self._importer.get_module(module_name, reload))
            finally:
                self._importer.start_statement = None
            return tuple((name, namespace[name]) for name in names if name in namespace)
        if operation == Operation.CALL_BATCH:
            return self._run_batch(*arguments)
        if operation == Operation.GET_LAST_EXCEPTION:
            return self._batch_error, tuple(self._importer.exception_stack)
        if operation == Operation.POLL_TASK:
            return self._task_runner.poll_task(*arguments)
        if operation == Operation.RUN_IN_LOOP:
            with self._task_runner.enter_loop(arguments[0]):
                return self._perform_operation(arguments[1], arguments[2:])
        if operation == Operation.RUN_EXAMPLE:
            return self._run_doctest_example(*arguments)
        if operation == Operation.SET_ATTRIBUTE:
            remember_original(*arguments[:2])
        if operation == Operation.ACCESS_MODULE:
            module_name, operation, *other_arguments = arguments
            arguments = (self._importer.get_module(module_name), *other_arguments)
        return OPERATION_HANDLERS[operation](*arguments)

    def _run_doctest_example(self, source: str, names: tuple[tuple[str, Any], ...] | None) -> None:
        if names is not None:
            self._doctest_namespace = dict(names)
        exec(compile(source, "<doctest>", "single", dont_inherit=True), self._doctest_namespace)

    def _run_batch(
        self, module_name: str, function_name: str, packed_cases: tuple[bytes, ...]
    ) -> _EncodedValue:
        importer, encode = self._importer, self._codec.encode
        nodes = []
        self._codec.synchronizes_containers = False
        try:
            module = importer.get_module(module_name)
            for value, error, changed_arguments in run_cases(module, function_name, packed_cases):
                node = encode(value)  # now, because the next call may modify `value`
                if error is not None:
                    names = get_exception_names(type(error))
                    location = importer.locate_exception(error)
                    self._batch_error = error.with_traceback(None)  # which frees its frames
                    node = [Tag.CALL_DETAILS, node, names, changed_arguments, *location]
                elif changed_arguments:
                    node = [Tag.CALL_DETAILS, node, (), True, "", 0]
                nodes.append(node)
        finally:
            self._codec.synchronizes_containers = True
        return _EncodedValue([Tag.BATCH_RESULTS, nodes])

    def _collect_events(self) -> list[Body]:
        return self._events.pop_events()

    def _handle_event(self, name: str, *details: Any) -> None:
        self._patch_applier.apply_event(name, *details)

    def _describe_exception(self, error: BaseException) -> Body:
        return error, *self._importer.locate_exception(error)

    def _receive_exception(self, *body: Any) -> BaseException:
        error: BaseException = body[0]
        return error
