"""`Job`: the confined programs of one command that a test started, with their pipes."""

import errno
import os
import re
import signal
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from os import close, dup, pipe, write  # bound now, because tests patch os

from grader.runner.programs.command_resolver import reads_stdin, resolve_command
from grader.runner.programs.shell_parser import (
    Command,
    Pipeline,
    Redirection,
    expand_word,
    parse_command_line,
)
from grader.runner.unsupported_command import UnsupportedCommandError
from grader.runner.workspace import Workspace
from grader.sandbox.supervisor.api import LightThread, Program, SandboxFailure, Streams

_ASSIGNMENT_PATTERN = re.compile(r"[A-Za-z_]\w*=")
_NOT_EXECUTABLE_STATUS, _NOT_FOUND_STATUS, _REDIRECTION_STATUS = 126, 127, 2
_SHELLS = ("sh", "bash")


class Job:
    """The first pipeline starts at once. Unless it is the only command, a thread runs the rest."""

    def __init__(
        self,
        workspace: Workspace,
        command: str | list[str],
        directory: str,
        variables: Mapping[str, str],
        streams: Streams,
    ) -> None:
        """`command` is a shell's command line, or an argv. The caller still owns `streams`."""
        self._workspace, self._directory, self._variables = workspace, directory, variables
        self._record = workspace.session.record
        self._status = 0
        self._programs: list[Program] = []
        match command:
            case [str(shell), "-c", str(text)] if os.path.basename(shell) in _SHELLS:
                command = text
        self._uses_shell = isinstance(command, str)
        if isinstance(command, str):
            first, *others = parse_command_line(command)
        else:
            first, others = Pipeline(";", [Command(command)]), []
        self._first_result = self._start_pipeline(first, streams)
        self._thread: LightThread | None = None
        if others or len(first.commands) > 1:
            # Only later pipelines need the descriptors, and an open copy would delay end of file.
            copies = {fd: dup(fd) for fd in {*streams} if others and fd is not None}
            streams = Streams(*(None if fd is None else copies.get(fd) for fd in streams))
            self._thread = LightThread(self._run_to_end, others, streams)

    def wait(self, timeout: float | None = None) -> int | None:
        """Return the exit status, or None after `timeout`. Raise the failure of a broken limit."""
        if self._thread:
            has_ended = self._thread.join(timeout)
            status = self._status if has_ended else None
        else:
            result = self._first_result
            status = result if isinstance(result, int) else result.wait(timeout)
        if status is not None and self._record.failure:
            raise self._record.failure
        return status

    def send_signal(self, signal_number: int = signal.SIGTERM) -> None:
        for program in self._programs:
            program.send_signal(signal_number)

    def _run_to_end(self, others: list[Pipeline], streams: Streams) -> None:
        try:
            self._wait_for_pipeline(self._first_result)
            for pipeline in others:
                if self._status < 0 or self._record is not self._workspace.session.record:
                    break  # The job was killed, or its test has ended.
                if pipeline.connector != ("&&" if self._status else "||"):
                    self._wait_for_pipeline(self._start_pipeline(pipeline, streams))
        except SandboxFailure as failure:
            self._record.failure = self._record.failure or failure
        finally:
            for fd in {*streams}:
                if fd is not None:
                    close(fd)

    def _wait_for_pipeline(self, result: Program | int) -> None:
        for program in self._programs:
            program.wait()
        self._status = result if isinstance(result, int) else result.wait() or 0

    def _start_pipeline(self, pipeline: Pipeline, streams: Streams) -> Program | int:
        """Return the last command's program, or its exit status if it needed none."""
        with ExitStack() as open_fds:
            for command in pipeline.commands[:-1]:
                read_fd, write_fd = pipe()
                open_fds.callback(close, read_fd)
                open_fds.callback(close, write_fd)
                self._start_command(command, streams._replace(stdout=write_fd), open_fds)
                streams = streams._replace(stdin=read_fd)
            return self._start_command(pipeline.commands[-1], streams, open_fds)

    def _start_command(
        self, command: Command, streams: Streams, open_fds: ExitStack
    ) -> Program | int:
        variables, words = dict(self._variables), [*command.words]
        while self._uses_shell and words[1:] and _ASSIGNMENT_PATTERN.match(words[0]):
            name, _, value = "".join(self._expand_word(words.pop(0))).partition("=")
            variables[name] = value
        argv = words
        if self._uses_shell:
            argv = [text for word in words for text in self._expand_word(word, self._directory)]
        error_status = _REDIRECTION_STATUS
        try:
            for redirection in command.redirections:
                streams = self._redirect_stream(redirection, streams, open_fds)
            if not argv:
                return 0
            if self._uses_shell and argv[0] == "cd" and len(argv) == 2:
                directory = os.path.normpath(os.path.join(self._directory, argv[1]))
                os.stat(directory)
                self._directory = directory
                return 0
            error_status = _NOT_FOUND_STATUS
            request = resolve_command(self._workspace, argv, self._directory, variables)
        except OSError as error:
            if not self._uses_shell:
                raise
            if streams.stderr is not None:
                with suppress(OSError):
                    write(streams.stderr, os.fsencode(f"sh: {error.filename}: {error.strerror}\n"))
            return _NOT_EXECUTABLE_STATUS if error.errno == errno.ENOEXEC else error_status
        if not reads_stdin(argv):
            streams = streams._replace(stdin=None)
        self._programs.append(self._workspace.session.start_program(request, streams))
        return self._programs[-1]

    def _expand_word(self, word: str, directory: str | None = None) -> list[str]:
        return expand_word(word, {**self._variables, "?": str(self._status)}, directory)

    def _redirect_stream(
        self, redirection: Redirection, streams: Streams, open_fds: ExitStack
    ) -> Streams:
        operator, target = redirection.operator, "".join(self._expand_word(redirection.word))
        fd: int | None = None
        if operator.endswith("<<<"):
            file = open_fds.enter_context(tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
            file.write(os.fsencode(f"{target}\n"))
            file.seek(0)
            fd = file.fileno()
        elif operator.endswith("&"):
            if target not in ("1", "2"):
                raise UnsupportedCommandError(f"redirects to {operator}{target}; use 1 or 2")
            fd = streams[int(target)]
        elif target != "/dev/null":
            mode = "rb" if "<" in operator else "ab" if ">>" in operator else "wb"
            path = os.path.join(self._directory, target)
            if not self._workspace.can_redirect(path, is_write=mode != "rb"):
                raise UnsupportedCommandError(
                    f"redirects to or from {target}, outside its working directory. Use tmp_path"
                )
            fd = open_fds.enter_context(open(path, mode, buffering=0)).fileno()  # noqa: SIM115
        if "<" in operator:
            return streams._replace(stdin=fd)
        if operator == "&>":
            return streams._replace(stdout=fd, stderr=fd)
        return streams._replace(stderr=fd) if operator[0] == "2" else streams._replace(stdout=fd)
