"""Runs the reference in a guest, logs the run, and can replace its output to probe a test.

Its bytecode is sent to the guest, so it imports only the standard library.
"""

import builtins
import io
import json
import os
import sys
from collections.abc import Iterator
from types import BuiltinFunctionType
from typing import Any

LOG_FILENAME = ".program_log"
PROMPT_MARKER = "\0"  # stands for a prompt of `input` in logged output


class _RecordingStdin:
    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self.chunks: list[str] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.readline, "")

    def read(self, *size: int) -> str:
        self.chunks.append(self._stream.read(*size))
        return self.chunks[-1]

    def readline(self, *size: int) -> str:
        self.chunks.append(self._stream.readline(*size))
        return self.chunks[-1]

    def readlines(self) -> list[str]:
        return [*self]


class _Recorder:
    def __init__(self) -> None:
        self.stdin, self.stdout = _RecordingStdin(sys.stdin), io.StringIO()
        self.prompts: list[str] = []
        self.line_numbers: set[int] = set()

    def read_input(self, *prompt: object) -> str:
        chunk_count, prompt_stream = len(self.stdin.chunks), io.StringIO()
        sys.stdout = prompt_stream
        try:
            line = builtins.input(*prompt)
        finally:
            sys.stdout = self.stdout
            self.stdout.write(PROMPT_MARKER)
            self.prompts.append(prompt_stream.getvalue())
        self.stdin.chunks[chunk_count:] = [f"{line}\n"]
        return line

    def trace_line(self, frame: Any, event: str, _: object) -> Any:
        if frame.f_code.co_filename != "<reference>":
            return None
        self.line_numbers.add(frame.f_lineno)
        return self.trace_line


def insert_prompts(output: str, prompts: list[str]) -> str:
    first, *others = output.split(PROMPT_MARKER)
    remaining = iter(prompts)
    return first + "".join(next(remaining, "") + text for text in others)


def run_reference(
    source: bytes, namespace: dict[str, Any], mutation: str | int, outputs: dict[Any, str]
) -> None:
    """Apply `mutation` if `outputs` has the mutated output for the run's (arguments, stdin)."""
    log_path = os.path.join(os.path.dirname(os.path.abspath(namespace["__file__"])), LOG_FILENAME)
    recorder, arguments, streams = _Recorder(), tuple(sys.argv[1:]), (sys.stdin, sys.stdout)
    code = compile(source, "<reference>", "exec", dont_inherit=True)
    namespace["input"] = recorder.read_input
    sys.stdin, sys.stdout = recorder.stdin, recorder.stdout
    exit_request = None
    sys.settrace(recorder.trace_line)
    try:
        exec(code, namespace)
    except SystemExit as request:
        exit_request = request
    finally:
        sys.settrace(None)
        sys.stdin, sys.stdout = streams
        del namespace["input"]
    stdin, output = "".join(recorder.stdin.chunks), recorder.stdout.getvalue()
    prompts = recorder.prompts
    with open(log_path, "a", encoding="ascii") as log:
        entry = [arguments, stdin, output, prompts, sorted(recorder.line_numbers)]
        log.write(json.dumps(entry) + "\n")
    if (arguments, stdin) in outputs:
        output = outputs[arguments, stdin]
        if mutation == "prompts":
            is_printed = "".join(prompts) or isinstance(builtins.input, BuiltinFunctionType)
            prompts = ["Zq? " if is_printed else ""] * len(prompts)
        if mutation == "exit_status":
            exit_request = SystemExit(0 if exit_request and exit_request.code else 1)
    sys.stdout.write(insert_prompts(output, prompts))
    if exit_request:
        raise exit_request
