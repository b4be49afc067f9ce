"""The debug log, which `--verbose` shows.

`logging` is imported on first use, because it would slow the start of every command.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

_LOGGER_NAME = "grader"
_is_verbose = False


def configure_log(stream: TextIO | None) -> None:
    """Write the log to `stream`, or discard it if `stream` is None."""
    global _is_verbose
    import logging

    _is_verbose = stream is not None
    handler = logging.StreamHandler(stream) if stream else logging.NullHandler()
    handler.setFormatter(logging.Formatter("%(name)s[%(process)d]: %(message)s"))
    logger = logging.getLogger(_LOGGER_NAME)
    logger.handlers[:] = [handler]
    logger.setLevel(logging.DEBUG if stream else logging.CRITICAL)
    logger.propagate = False  # A suite's caplog must see only the suite's own records.


def is_verbose() -> bool:
    return _is_verbose


def log_exception(action: str) -> None:
    """Log the exception being handled. `action` completes "could not ..."."""
    if _is_verbose:
        import logging

        logging.getLogger(_LOGGER_NAME).debug("could not %s", action, exc_info=True)


@contextmanager
def log_and_suppress(*exception_types: type[BaseException], action: str) -> Iterator[None]:
    """Like `contextlib.suppress`, but the exception goes to the debug log."""
    try:
        yield
    except exception_types:
        log_exception(action)
