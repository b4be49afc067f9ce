"""The exceptions that commands report as a message instead of a traceback."""

import os


class UserError(Exception):
    """Bad usage or a bad input file: shown as one message, with exit status 2."""

    def __init__(
        self, message: str, path: str | os.PathLike[str] | None = None, line: int | None = None
    ) -> None:
        if path is not None:
            message = f"{path}, line {line}: {message}" if line else f"{path}: {message}"
        super().__init__(message)


class InternalError(Exception):
    """A failure of the grader itself: shown as one message, with exit status 1."""
