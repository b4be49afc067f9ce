"""The process that confines itself and forks guests. It never holds a test or a submission.

It is forked from a zygote. On its control socket, it first sends its PID, or the text of a
ConfinementError. Each request is a number, and the descriptors that come with it tell its kind:

- A memory limit in bytes and two pipes: replace the guest and its programs. The reply is the PID.
- The same, and then stdin, stdout and stderr: start a program beside the guest.
- A program's PID and one pipe: kill and reap the program, and write its exit status to the pipe.
"""

import faulthandler
import gc
import json
import os
import signal
import socket
import sys
from _signal import signal as set_signal_handler  # type: ignore[import-not-found]  # no enums
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from typing import NoReturn, TypeVar

from grader.sandbox.confinement import landlock, rlimits, seccomp, zygote
from grader.sandbox.confinement.import_allowlist import restrict_imports
from grader.sandbox.confinement.parent_watcher import signal_when_orphaned
from grader.sandbox.confinement.policy import MAX_OPEN_FILES, NOBODY_ID, ConfinementError, Policy
from grader.sandbox.guest.main import Guest, create_guest
from grader.sandbox.guest.program_warmup import warm_up_programs

assert sys.platform == "linux"

Result = TypeVar("Result")

_GUEST_WRITE_FD, _GUEST_READ_FD = 3, 4
_GC_THRESHOLD = 20_000  # Most guests then exit before their first garbage collection.


def main(settings: str) -> None:
    """Become a zygote. In each fork server, apply the policy in `settings` and fork guests."""
    policy_fields, preload = json.loads(settings)
    policy = Policy(*policy_fields)
    null_fd = os.open(os.devnull, os.O_RDWR)
    os.dup2(null_fd, _GUEST_WRITE_FD)
    os.dup2(null_fd, _GUEST_READ_FD)
    control_socket = socket.socket(fileno=os.dup(0))
    os.dup2(null_fd, 0)
    apply_filter, filter_error, search_path = None, None, sys.path[:]
    try:
        apply_filter = _run_confinement_step(policy, seccomp.compile_filter)
    except ConfinementError as error:
        filter_error = error
    gc.disable()  # Nearly every object that an import allocates stays alive.
    finder = restrict_imports(policy.libraries, preload)
    control_socket, scratch_directory = zygote.serve_fork_requests(control_socket, search_path)
    try:
        if filter_error:
            raise filter_error
        zygote.enter_scratch_directory(scratch_directory)
        library_paths = finder.list_paths()
        baseline_bytes = rlimits.measure_baseline_bytes()
        if policy.confinement != "user":
            _run_confinement_step(
                policy,
                lambda: landlock.restrict_filesystem(policy, library_paths, scratch_directory),
            )
        elif os.geteuid():
            raise ConfinementError("only root can run students' code as another user")
    except (ConfinementError, OSError) as error:
        with suppress(ConnectionError):
            control_socket.send(str(error).encode())
        os._exit(1)
    os.dup2(null_fd, 2)
    guest = _prepare_guest(scratch_directory)
    guest.monitor_rules(policy, finder, _GUEST_WRITE_FD)
    control_socket.send(b"%d" % os.getpid())

    child_pids: set[int] = set()
    while True:
        request, fds, _, _ = socket.recv_fds(control_socket, 32, 5)
        if len(fds) == 1:
            if int(request) in child_pids:
                child_pids.remove(int(request))
                with suppress(BrokenPipeError):  # The worker has been killed.
                    os.write(fds[0], b"%d" % _reap_child(int(request)))
            os.close(fds[0])
            continue
        stream_fds = fds[2:]
        # The previous guest is reaped only now, so that its PID is not reused while still in use.
        while child_pids and not stream_fds:
            _reap_child(child_pids.pop())
        if not request:
            os._exit(0)
        if not (pid := os.fork()):
            for fd, target_fd in zip(fds, (_GUEST_READ_FD, _GUEST_WRITE_FD, 0, 1, 2), strict=False):
                os.dup2(fd, target_fd)
            try:
                _restrict_process(baseline_bytes + int(request), policy, apply_filter)
                if stream_fds:
                    _run_program(guest)
                guest.serve(_GUEST_READ_FD, _GUEST_WRITE_FD)
            finally:
                os._exit(1)
        child_pids.add(pid)
        for fd in fds:
            os.close(fd)
        control_socket.send(b"%d" % pid)


def _reap_child(pid: int) -> int:
    """Kill the process `pid`, and return its exit status."""
    os.kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _run_confinement_step(policy: Policy, step: Callable[[], Result]) -> Result | None:
    """Return `step()`, or None if `policy` disables confinement or tolerates the step's failure."""
    try:
        return None if policy.confinement == "none" else step()
    except ConfinementError:
        if policy.confinement != "if possible":
            raise
        return None


def _prepare_guest(scratch_directory: str) -> Guest:
    """Do all the set-up that forked guests can inherit."""
    guest = create_guest(scratch_directory, _GUEST_WRITE_FD)
    faulthandler.register(signal.SIGUSR1, _GUEST_WRITE_FD, all_threads=False)
    warm_up_programs(scratch_directory)
    rlimits.limit_files()
    gc.set_threshold(_GC_THRESHOLD)
    gc.freeze()  # A collection would write to, and so copy, every page that a fork shares.
    gc.enable()
    return guest


def _restrict_process(
    max_memory_bytes: int, policy: Policy, apply_filter: Callable[[], None] | None
) -> None:
    """Apply the per-process restrictions to the forked child, be it a guest or a program."""
    os.closerange(_GUEST_READ_FD + 1, MAX_OPEN_FILES)
    rlimits.limit_address_space(max_memory_bytes)
    if policy.confinement == "user":
        os.setgroups([])
        os.setgid(NOBODY_ID)
        os.setuid(NOBODY_ID)
    signal_when_orphaned(signal.SIGKILL)  # after setuid, which would reset it
    if apply_filter:
        apply_filter()


def _run_program(guest: Guest) -> NoReturn:
    with FileIO(_GUEST_READ_FD) as pipe:
        message = pipe.readall()
    set_signal_handler(signal.SIGINT, signal.default_int_handler)
    guest.serve_program(message, _GUEST_WRITE_FD)
