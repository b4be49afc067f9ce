"""Captures what the student's code writes to stdout and stderr."""

import io
from typing import Any

from grader.sandbox.confinement.policy import MAX_OUTPUT_BYTES


class OutputCapture(io.RawIOBase):
    """Buffers the first MAX_OUTPUT_BYTES written to `stream`, until the next message sends them."""

    def __init__(self, fd: int) -> None:
        self.captured = bytearray()
        self._fd = fd
        self.stream = io.TextIOWrapper(
            io.BufferedWriter(self), "utf-8", "backslashreplace", newline="\n"
        )

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._fd

    def close(self) -> None:
        """Stay open, so that code which closes or rewraps its output affects no later test."""

    def write(self, data: Any) -> int:
        self.captured += data[: MAX_OUTPUT_BYTES - len(self.captured)]
        return len(data)
