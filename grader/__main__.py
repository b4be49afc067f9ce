"""The entry point of the `grader` command."""

import atexit
import gc
import io
import os
import sys

_ENGINE_COMMANDS = {"check", "grade", "show", "verify", "release"}


def main() -> None:
    if _ENGINE_COMMANDS.intersection(sys.argv[1:2]):
        from grader.engine.host_process import prestart_host

        prestart_host()
    # Most objects allocated at start-up live until exit, so collecting garbage wastes time,
    # both during the imports and in the interpreter's final collection.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    from grader.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        # Escape a character that the terminal's encoding lacks, to avoid UnicodeEncodeError.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    app(prog_name="grader", color=False if os.environ.get("NO_COLOR") else None)


if __name__ == "__main__":
    main()
