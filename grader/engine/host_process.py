"""Starts the host process.

Importing pytest is the longest step of most commands, so `grader` starts a host even before it
parses its arguments.
"""

import os
import subprocess

from grader.sandbox.confinement.interpreter import DETERMINISTIC_ENVIRONMENT, build_command

_prestarted_hosts: list["subprocess.Popen[bytes]"] = []


def prestart_host() -> None:
    """Start a host for `acquire_host`. If it is never acquired, it exits with this process."""
    _prestarted_hosts.append(_start_host())


def acquire_host() -> "subprocess.Popen[bytes]":
    return _prestarted_hosts.pop() if _prestarted_hosts else _start_host()


def build_environment() -> dict[str, str]:
    """Return the environment variables of the host."""
    inherited = {k: value for k, value in os.environ.items() if not k.startswith("PYTEST_")}
    return inherited | DETERMINISTIC_ENVIRONMENT


def _start_host() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        build_command("grader.worker.host", str(os.getpid())),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        env=build_environment(),
        # Ctrl-C goes to the command alone, which then shuts the host down.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
