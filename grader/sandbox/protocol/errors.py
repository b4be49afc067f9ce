"""Errors for messages that violate the protocol or exceed its limits."""

UNREADABLE_REPLY = "a reply that cannot be read"
_MAX_QUOTED_CHARACTERS = 80


class ProtocolError(BaseException):
    """A message or value cannot be sent or read, so the connection is unusable.

    `str(error)` is for the debug log, and may quote data from the guest. `summary` is what the
    student sees, after "the call involved". This is not an `Exception`, so that neither a test
    nor a student's code is likely to catch it.
    """

    def __init__(self, message: str, summary: str = UNREADABLE_REPLY) -> None:
        super().__init__(message)
        self.summary = summary


class NestingError(ProtocolError):
    """A value is nested too deeply to encode or decode."""


def format_untrusted(value: object) -> str:
    """Return a short description of `value` for a log, without running any of its code."""
    if type(value) is str:
        return repr(value[:_MAX_QUOTED_CHARACTERS])
    if type(value) in (float, bool, type(None)) or (type(value) is int and abs(value) < 2**64):
        return repr(value)
    return f"<{type(value).__name__[:_MAX_QUOTED_CHARACTERS]!r} object>"


def create_decoding_error(cause: Exception) -> ProtocolError:
    """Return the error for a malformed node whose decoding raised `cause`."""
    arguments = ", ".join(map(format_untrusted, cause.args[:3]))
    return ProtocolError(f"decoding raised {format_untrusted(cause)} with arguments ({arguments})")
