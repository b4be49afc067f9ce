"""Serializes messages into frames: a 4-byte big-endian length, then the body.

A guest sends JSON, which the supervisor can parse safely within fixed limits. The supervisor is
trusted, so it sends `marshal` data, which is many times faster.
"""

import json
import marshal
import math
from collections.abc import Callable
from typing import Any, NoReturn

from grader.sandbox.protocol.errors import ProtocolError
from grader.sandbox.protocol.nan_identity import NANS, label_nans, restore_nans

MAX_MESSAGE_BYTES = 64 * 2**20
MAX_CONTAINERS = 2_000_000
READ_CHUNK_BYTES = 1 << 16
_HEADER_BYTES = 4
_MARSHAL_VERSION = 2  # It has no shared references, so each list can be decoded in place.
_MARSHALLED_NAN = marshal.dumps(math.nan, _MARSHAL_VERSION)
_CONTAINER_PREFIXES = (b'["', b"[[", b"[]")


def _reject_json_object(pairs: list[Any]) -> NoReturn:
    raise ProtocolError(f"the message contains a JSON object with {len(pairs)} keys")


# JSONEncoder.encode builds one of these per call, which takes longer than encoding a short message.
_encode_json = vars(json.encoder)["c_make_encoder"](
    None, None, json.encoder.encode_basestring_ascii, None, ":", ",", False, False, True
)
_decode_json = json.JSONDecoder(object_pairs_hook=_reject_json_object).raw_decode


def pack_supervisor_message(message: list[Any]) -> bytes:
    """Return the frame for a message to a guest, which parses it with `parse_trusted`."""
    body = marshal.dumps(message, _MARSHAL_VERSION)
    if _MARSHALLED_NAN in body:
        body = marshal.dumps(label_nans(message, is_supervisor=True), _MARSHAL_VERSION)
    return _add_header(body)


def pack_guest_message(message: list[Any]) -> bytes:
    """Return the frame for a message to the supervisor, which parses it with `parse_untrusted`."""
    text = "".join(_encode_json(message, 0))
    if "NaN" in text:
        text = "".join(_encode_json(label_nans(message, is_supervisor=False), 0))
    return _add_header(text.encode())


def parse_trusted(body: bytes | bytearray) -> Any:
    """Parse the body of the supervisor's frame."""
    message = marshal.loads(body)
    return restore_nans(message) if message[0] == NANS else message


def parse_untrusted(body: bytes | bytearray) -> Any:
    """Parse the body of a guest's frame. Raise ProtocolError if it is invalid or too large."""
    # Counted before parsing, because an empty list takes far more memory than its two bytes.
    if len(body) > MAX_CONTAINERS:
        container_count = sum(map(body.count, _CONTAINER_PREFIXES))
        if container_count > MAX_CONTAINERS:
            raise ProtocolError(
                f"the message has {container_count} containers; the limit is {MAX_CONTAINERS}",
                f"a value of more than {MAX_CONTAINERS:,} containers",
            )
    try:
        message = _decode_json(body.decode("ascii"))[0]
    except (ValueError, RecursionError) as error:
        raise ProtocolError(f"the message is not valid ASCII JSON: {error}") from None
    try:
        is_labelled = type(message) is list and message and message[0] == NANS
        return restore_nans(message) if is_labelled else message
    except (ValueError, TypeError, IndexError, RecursionError) as error:
        raise ProtocolError(f"the message has invalid labels for its NaNs: {error}") from None


def _add_header(body: bytes) -> bytes:
    if (size := len(body)) > MAX_MESSAGE_BYTES:
        raise _create_size_error(size)
    return size.to_bytes(_HEADER_BYTES, "big") + body


def _create_size_error(size: int) -> ProtocolError:
    return ProtocolError(
        f"the message has {size} bytes; the limit is {MAX_MESSAGE_BYTES}",
        f"a value larger than {MAX_MESSAGE_BYTES >> 20} MB",
    )


class FrameReader:
    """Splits a byte stream into messages. `read` must block until it can return some bytes."""

    def __init__(
        self, read: Callable[[], bytes], parse: Callable[[bytes | bytearray], Any]
    ) -> None:
        self.buffer = bytearray()  # received, but not yet parsed
        self._read = read
        self._parse = parse

    def read_message(self) -> Any:
        """Block until a whole frame has arrived, and return its parsed body."""
        buffer = self.buffer
        if not buffer:
            data = self._read()
            if len(data) == _HEADER_BYTES + int.from_bytes(data[:_HEADER_BYTES], "big"):
                return self._parse(data[_HEADER_BYTES:])
            buffer += data
        while len(buffer) < _HEADER_BYTES:
            buffer += self._read()
        if (size := int.from_bytes(buffer[:_HEADER_BYTES], "big")) > MAX_MESSAGE_BYTES:
            raise _create_size_error(size)
        end = _HEADER_BYTES + size
        while len(buffer) < end:
            buffer += self._read()
        body = buffer[_HEADER_BYTES:end]
        del buffer[:end]
        return self._parse(body)
