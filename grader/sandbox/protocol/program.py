"""What the supervisor sends to have a student's file run as a program."""

from typing import Final, Literal, NamedTuple


class ProgramRequest(NamedTuple):
    """One `python` command line. Every path is absolute or relative to `directory`."""

    kind: Literal["path", "module", "code", "stdin"]
    target: str  # the script's path, the module's name or the code
    arguments: tuple[str, ...] = ()  # sys.argv[1:]
    directory: str = ""  # the working directory; by default, the scratch directory
    variables: tuple[tuple[str, str], ...] = ()  # added to a guest's environment
    flags: str = ""  # the interpreter's one-letter options, such as "u"
    omits_prompts: bool = False  # whether `input` prints nothing
    cache_entry: bytes = b""  # from an earlier run; see `guest/bytecode_cache.py`


class ScriptOperation:
    """Requests to run a script inside the guest, under the test's patches, with their bodies."""

    RUN_PATH: Final = "run_path"  # path, run name, initial globals as pairs
    PROPAGATE_ERRORS: Final = "propagate_errors"  # propagates_errors, definitions_only
    CHANGE_DIRECTORY: Final = "change_directory"  # path
