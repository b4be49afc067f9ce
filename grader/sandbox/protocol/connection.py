"""One end of a connection. Either side may call the other, but only one runs at a time."""

from _thread import RLock
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from grader.sandbox.protocol.awaitables import TaskRunner
from grader.sandbox.protocol.codec import Codec
from grader.sandbox.protocol.errors import NestingError, ProtocolError, create_decoding_error
from grader.sandbox.protocol.framing import FrameReader, pack_guest_message, pack_supervisor_message
from grader.sandbox.protocol.messages import REPLY_KINDS, Operation, Reply
from grader.sandbox.protocol.proxies import is_proxy
from grader.sandbox.protocol.shared_names import get_imported_value

Decoded = TypeVar("Decoded")
Body = tuple[Any, ...]


class Connection(ABC):
    """Sends requests, and answers those that the peer makes before it replies.

    `messages.py` describes the messages. A connection is the `RequestSender` of its proxies.
    """

    def __init__(self, codec: Codec, reader: FrameReader, write: Callable[[bytes], None]) -> None:
        self.is_supervisor = codec.table.is_supervisor
        self._codec = codec
        self._table = codec.table
        self._reader = reader
        self._write = write
        self._pack = pack_supervisor_message if self.is_supervisor else pack_guest_message
        self._lock = RLock()
        self._task_runner = TaskRunner()
        self._pending_request_count = 0
        # Encoding or decoding can itself need the peer, for example to hash a proxy used as a key.
        # Such a nested request carries no container changes, because the table is being updated.
        self._nesting_depth = 0

    @abstractmethod
    def _perform_operation(self, operation: str, arguments: Body) -> Any:
        """Execute a request from the peer, and return its result."""

    @abstractmethod
    def _collect_events(self) -> list[Body]:
        """Return the events to send with the next message."""

    @abstractmethod
    def _handle_event(self, name: str, *details: Any) -> None:
        """Act on an event from the peer."""

    @abstractmethod
    def _describe_exception(self, error: BaseException) -> Body:
        """Return the body of the RAISE reply for `error`."""

    @abstractmethod
    def _receive_exception(self, *body: Any) -> BaseException:
        """Return the exception to raise for a RAISE reply with this `body`."""

    def find_library_class(self, module: str, qualified_name: str) -> type | None:
        """Return the imported library class for which a proxy class with that name may pass."""
        cls = get_imported_value(module, qualified_name)
        return cls if isinstance(cls, type) and not is_proxy(cls) else None

    def is_operator_allowed(self, operator_name: str) -> bool:
        """Allow every operator. Only the supervisor restricts them."""
        return True

    def refuse_equality(self, proxy_class: type) -> None:  # noqa: B027
        """Do nothing. Only the supervisor's proxies refuse comparisons."""

    def call(self, function: object, args: Body, keywords: dict[str, Any]) -> Any:
        """Call the peer's `function`, and return its result or raise its exception."""
        keyword_pairs = tuple(keywords.items()) if keywords else None
        return self.request(Operation.CALL, function, keyword_pairs, *args)

    def request(self, operation: str, *arguments: Any) -> Any:
        """Have the peer perform `operation`, and return its result or raise its exception."""
        with self._lock:
            self._send_message(operation, arguments)
            return self._wait_for_reply(self._reader.read_message(), arguments)

    def _wait_for_reply(self, message: Any, arguments: Body) -> Any:
        """Handle messages, starting with `message`, until the reply to a request arrives."""
        self._pending_request_count += 1
        try:
            while (reply := self.handle_message(message)) is None:
                message = self._reader.read_message()
        finally:
            self._pending_request_count -= 1
        kind, body = reply
        if kind == Reply.RAISE:
            raise self._receive_exception(*body)
        return arguments[body[0]] if kind == Reply.RETURN_ARGUMENT else body[0]

    def handle_message(self, message: Any) -> tuple[str, Body] | None:
        """Return (kind, body) if `message` is a reply. Answer it and return None if a request."""
        kind, body, is_nested, events = self._run_decoder(self._decode_message, message)
        if events:
            self._handle_events(events)
            del events
        if kind in REPLY_KINDS:
            return kind, body
        self._nesting_depth += is_nested
        try:
            # Rebinding `body` drops the arguments, so that the reply can release their containers.
            kind, body = self._answer_request(kind, body)
            self._send_message(kind, body)
        finally:
            self._nesting_depth -= is_nested
        return None

    def _handle_events(self, events: list[Body]) -> None:
        for event in events:
            self._handle_event(*event)

    def _answer_request(self, operation: str, arguments: Body) -> tuple[str, Body]:
        try:
            value = self._perform_operation(operation, arguments)
        except ProtocolError:
            raise
        except BaseException as error:
            return Reply.RAISE, self._describe_exception(error)
        return self._create_return_reply(value, arguments)

    def _create_return_reply(self, value: Any, arguments: Body) -> tuple[str, Body]:
        """A copied argument that is returned is sent as its index, which preserves `is`."""
        if id(value) not in self._table.ids_by_address:
            for index, argument in enumerate(arguments):
                if argument is value:
                    return Reply.RETURN_ARGUMENT, (index,)
        return Reply.RETURN, (value,)

    def _send_message(self, kind: str, body: Body) -> None:
        codec, is_nested = self._codec, self._nesting_depth
        self._nesting_depth += 1
        try:
            if is_nested:
                message = [kind, None, codec.encode_items(body, 0), None, None]
            else:
                is_between_calls = self.is_supervisor and not self._pending_request_count
                changes, released_ids = codec.collect_changes(is_between_calls)
                nodes = codec.encode_items(body, 0)
                events = self._collect_events()
                events = events and codec.encode_items(events, 0)
                message = [kind, changes, nodes, released_ids, events]
        except RecursionError:
            raise NestingError(
                f"encoding a {kind!r} message exceeded the recursion limit",
                "a value nested too deeply",
            ) from None
        finally:
            self._nesting_depth -= 1
        self._write(self._pack(message))

    def _run_decoder(self, decode: Callable[[Any], Decoded], received: Any) -> Decoded:
        """Return `decode(received)`. Any Exception but MemoryError becomes a ProtocolError."""
        self._nesting_depth += 1
        try:
            return decode(received)
        except MemoryError:
            raise
        except Exception as error:
            raise create_decoding_error(error) from error
        finally:
            self._nesting_depth -= 1

    def _decode_message(self, message: Any) -> tuple[str, Body, bool, Any]:
        """Apply the changes and releases in `message`. Return (kind, body, is_nested, events)."""
        kind, changes, body, released_ids, events = message
        # Nodes are decoded in place, so the caller's `message` would keep their values alive.
        message.clear()
        codec = self._codec
        if changes:
            codec.apply_changes(changes)
        body = tuple(codec.decode_items(body, 0))
        events = events and [(name, *details) for name, *details in codec.decode_items(events, 0)]
        for object_id in released_ids or ():
            self._table.release(object_id)
        if kind == Reply.RETURN and len(body) != 1:
            raise ProtocolError(f"a {kind!r} reply has {len(body)} values, not 1")
        return kind, body, changes is None, events
