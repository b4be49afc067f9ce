"""Why a test, an example or an exercise failed. Code branches on these, never on a message."""

from enum import StrEnum
from typing import NamedTuple


class FailureReason(StrEnum):
    WRONG_VALUE = "wrong_value"
    EXCEPTION = "exception"
    CHANGED_ARGUMENTS = "changed_arguments"
    MISSING_NAME = "missing_name"
    MISSING_FILE = "missing_file"
    UNLOADABLE_FILE = "unloadable_file"
    TIMEOUT = "timeout"
    SANDBOX = "sandbox"  # any other limit or rule of the sandbox


class Failure(NamedTuple):
    reason: FailureReason = FailureReason.WRONG_VALUE
    # The exception's class name, the missing name, the filename, or the sandbox's message.
    subject: str = ""


class SandboxRule(StrEnum):
    """A kind of operation that the sandbox refuses."""

    NETWORK = "network"
    PROCESSES = "processes"
    FILES = "files"
    LIBRARIES = "libraries"


class ProblemKind(StrEnum):
    """What `ExerciseResult.problem` reports."""

    OTHER = "other"
    UNIMPLEMENTED = "unimplemented"
    FAILING_IMPORT = "failing_import"  # the cause may be in another of the student's files
