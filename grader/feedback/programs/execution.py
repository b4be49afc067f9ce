"""Runs a file as a program on one input, outside any test."""

import os
import tempfile
from typing import Self

from grader.feedback.programs.model import ProgramInput
from grader.runner.context import WorkerContext
from grader.runner.watchdog import start_watchdog, stop_watchdog
from grader.runner.workspace import start_guest
from grader.sandbox.supervisor.api import Files, ProgramRequest, ProgramRun, Streams, TimeLimits

_WATCHDOG_SECONDS = 5


class ProgramRunner:
    """Its programs get the public data files, and none of the hidden ones."""

    def __init__(self, context: WorkerContext, files: Files) -> None:
        self._context = context
        self.session = context.create_session(files)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        stop_watchdog()
        self.session.close()

    def reset_directory(self) -> None:
        """Remove whatever earlier runs wrote."""
        start_guest(self.session, self._context.public_suite)
        self.session.write_sources()

    def run_program(
        self, program_input: ProgramInput, omits_prompts: bool = False, is_repeat: bool = False
    ) -> ProgramRun:
        """A repeat shares the previous run's limits, and gets other random numbers."""
        session, exercise = self.session, self._context.exercise
        if not session.is_alive:
            self.reset_directory()
        if not is_repeat:
            session.start_timer(TimeLimits.from_cpu_seconds(exercise.cpu_seconds))
        start_watchdog(session, _WATCHDOG_SECONDS * max(1, exercise.cpu_seconds))
        arguments = program_input.arguments
        request = ProgramRequest("path", exercise.filename, arguments, omits_prompts=omits_prompts)
        # Distinct descriptors keep the two streams apart.
        with tempfile.TemporaryFile(buffering=0) as stdin, open(os.devnull, "wb") as stderr:
            stdin.write(program_input.stdin.encode(errors="surrogateescape"))
            stdin.seek(0)
            program = session.start_program(request, Streams(stdin.fileno(), None, stderr.fileno()))
            program.wait()
        return program.run


def decode_stdout(run: ProgramRun) -> str:
    return run.stdout.decode(errors="replace").replace("\r\n", "\n")
