"""The server's operational log. No request header or body is ever written to it."""

import logging
from typing import TextIO

from grader.util.text import escape_unprintable

logger = logging.getLogger("levelcheck.server")


class _EscapingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return escape_unprintable(super().format(record))


def configure_server_log(stream: TextIO) -> None:
    """Write this log, and the warnings of Flask and waitress, to `stream`."""
    handler = logging.StreamHandler(stream)
    handler.setFormatter(_EscapingFormatter("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger().addHandler(handler)
    logger.setLevel(logging.INFO)
    # It warns of every request that waits for a thread, which is normal before a deadline.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
