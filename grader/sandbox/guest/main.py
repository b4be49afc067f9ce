"""Sets up a guest process and runs its message loop."""

import _thread
import faulthandler
import json
import marshal
import os
import random
import site
import sys
import warnings
from os import read  # bound now, because tests and students patch os
from typing import NoReturn

from grader.sandbox.confinement.import_allowlist import AllowlistFinder, restrict_imports
from grader.sandbox.confinement.interpreter import detach_standard_streams, pin_builtins, write_all
from grader.sandbox.confinement.parent_watcher import exit_with_parent
from grader.sandbox.confinement.policy import Policy
from grader.sandbox.guest.compatibility import install_compatibility
from grader.sandbox.guest.event_queue import EventQueue
from grader.sandbox.guest.importer import SubmissionImporter
from grader.sandbox.guest.patch_applier import PatchApplier
from grader.sandbox.guest.program import run_program
from grader.sandbox.guest.rule_monitor import RuleMonitor
from grader.sandbox.guest.script_connection import ScriptConnection
from grader.sandbox.protocol.adapters.registry import seed_library_generators
from grader.sandbox.protocol.errors import NestingError, ProtocolError
from grader.sandbox.protocol.framing import (
    READ_CHUNK_BYTES,
    FrameReader,
    pack_guest_message,
    parse_trusted,
)
from grader.sandbox.protocol.messages import GUEST_STARTED, Control, Flat
from grader.sandbox.protocol.program import ProgramRequest

_RECURSION_LIMIT = 1000
_THREAD_STACK_BYTES = 2 << 20  # With the usual 8 MB, a few threads would reach the memory limit.
_OUT_OF_MEMORY_FRAME = pack_guest_message([Control.OUT_OF_MEMORY])  # while memory is available


class Guest:
    """The state of a guest process, which serves one exercise of one submission."""

    def __init__(self, scratch_directory: str) -> None:
        self._scratch_directory = scratch_directory
        self._events = EventQueue()
        self._patch_applier = PatchApplier(self._events)
        self.importer = SubmissionImporter(scratch_directory, self._events)

    def monitor_rules(self, policy: Policy, finder: AllowlistFinder, write_fd: int) -> None:
        """From now on, send notices of imports and of refused operations to `write_fd`."""
        self._rule_monitor = RuleMonitor(
            policy.confinement, finder, self._scratch_directory, write_fd, self.importer.find_spec
        )
        self._rule_monitor.install()

    def serve(self, read_fd: int, write_fd: int) -> NoReturn:
        """Answer the supervisor until it closes the pipe or a reply cannot be sent, then exit."""
        try:
            self._run_message_loop(read_fd, write_fd)
        except ProtocolError as error:
            is_too_deep = isinstance(error, NestingError)
            write_all(write_fd, pack_guest_message([Control.ENCODING_FAILED, is_too_deep]))
        except MemoryError:
            write_all(write_fd, _OUT_OF_MEMORY_FRAME)
        finally:
            os._exit(1)

    def serve_program(self, message: bytes, report_fd: int) -> NoReturn:
        """Run the one program that `message` requests, instead of answering the supervisor."""
        fields, seed, sources = marshal.loads(message)
        self.importer.sources = sources  # so that they are not taken for libraries
        self._rule_monitor.inspect_sources(sources.values())
        run_program(ProgramRequest(*fields), seed, report_fd, self._scratch_directory)

    def _run_message_loop(self, read_fd: int, write_fd: int) -> NoReturn:
        reader = FrameReader(lambda: read(read_fd, READ_CHUNK_BYTES) or os._exit(0), parse_trusted)
        _, sources, definitions_only = reader.read_message()  # Control.INITIALIZE
        self._initialize_submission(sources, definitions_only)
        connection = ScriptConnection(
            reader, write_fd, self.importer, self._events, self._patch_applier
        )
        while True:
            message = reader.read_message()
            if message[0] == Flat.CALL:
                connection.handle_flat_call(message)
            else:
                connection.handle_message(message)

    def _initialize_submission(self, sources: dict[str, bytes], definitions_only: bool) -> None:
        self.importer.sources = sources
        self.importer.definitions_only = definitions_only
        self._rule_monitor.inspect_sources(sources.values())
        sys.stdout, sys.stderr = (capture.stream for capture in self._events.captures.values())
        sys.setrecursionlimit(_RECURSION_LIMIT)
        os.chdir(self._scratch_directory)
        random.seed(0)
        seed_library_generators(0)


def create_guest(scratch_directory: str, crash_dump_fd: int) -> Guest:
    """Configure this interpreter as a guest. None of this depends on a submission."""
    site.setquit()
    _thread.stack_size(_THREAD_STACK_BYTES)
    pin_builtins()
    sys.argv[:] = ["student"]
    faulthandler.enable(crash_dump_fd, all_threads=False)
    warnings.simplefilter("ignore")
    install_compatibility(scratch_directory)
    guest = Guest(scratch_directory)
    sys.meta_path.insert(0, guest.importer)
    return guest


def _serve_dump_requests(request_fd: int, write_fd: int) -> NoReturn:
    """Dump a traceback for each byte read. Exit at end of file, which means the parent exited."""
    while read(request_fd, 1):
        faulthandler.dump_traceback(write_fd, all_threads=True)
    os._exit(1)


def _run_spawned_program(settings: str, exchange_path: str) -> NoReturn:
    """Read the request from the file `exchange_path`, empty it, and use it for the report."""
    policy_fields, scratch_directory, preload = json.loads(settings)
    exit_with_parent(os.getppid())
    policy = Policy(*policy_fields)
    finder = restrict_imports(policy.libraries, preload)
    with open(exchange_path, "r+b", buffering=0) as file:
        message, report_fd = file.readall(), os.dup(file.fileno())
        guest = create_guest(scratch_directory, report_fd)
        guest.monitor_rules(policy, finder, report_fd)
        file.seek(0)
        file.truncate()
    guest.serve_program(message, report_fd)


def main(settings: str, exchange_path: str = "") -> NoReturn:
    """Run a spawned guest or program. A forked one starts in `fork_server.py` instead."""
    from threading import Thread

    if exchange_path:
        _run_spawned_program(settings, exchange_path)
    policy_fields, scratch_directory, preload = json.loads(settings)
    read_fd, write_fd = detach_standard_streams()
    dump_request_fd = os.dup(2)
    os.dup2(1, 2)
    Thread(target=_serve_dump_requests, args=(dump_request_fd, write_fd), daemon=True).start()
    policy = Policy(*policy_fields)
    finder = restrict_imports(policy.libraries, preload)
    guest = create_guest(scratch_directory, write_fd)
    write_all(write_fd, GUEST_STARTED)
    guest.monitor_rules(policy, finder, write_fd)
    guest.serve(read_fd, write_fd)
