"""The supervisor's public interface, and the confinement of the package itself."""

import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest

import grader
from grader.sandbox.confinement.interpreter import PACKAGE_DIRECTORY, build_command
from grader.sandbox.confinement.policy import Policy
from grader.sandbox.supervisor.api import (
    SandboxFailure,
    SandboxSession,
    SourceLocation,
    TimeLimits,
    attach_backend,
    create_backend,
    find_confinement_violations,
)

LIMITS = TimeLimits(10, 10)


def call_in_guest(backend, source, limits=LIMITS, module="task"):
    """Return the result of `run()`, which `source` defines."""
    with SandboxSession(backend, {f"{module}.py": source.encode()}) as session:
        session.start_process()
        session.start_timer(limits)
        return session.load_module(module, ("run",))["run"]()


def test_the_package_is_hidden_even_if_it_is_an_allowed_library(tmp_path):
    package = Path(grader.__file__).parent
    assert Path(PACKAGE_DIRECTORY) == package
    backend = create_backend(Policy("landlock", libraries=("grader",)), str(tmp_path))
    try:
        backend.wait_until_ready()
        paths = [str(package / "plugin.py"), str(package / "sandbox" / "fork_server.py")]
        assert find_confinement_violations(backend, paths) == []
    finally:
        backend.close()


def test_build_command_finds_the_package_without_the_callers_path(monkeypatch):
    monkeypatch.setattr(sys, "path", [])
    command = build_command("grader.sandbox.guest.main")
    monkeypatch.undo()
    stderr = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert "main() missing 1 required positional argument" in stderr


def test_every_sandbox_module_in_a_guest_has_pinned_builtins(backend):
    source = """
import sys
def run():
    names = [name for name in sys.modules if name.startswith("grader.sandbox.")]
    return {name: "len" in vars(sys.modules[name]) for name in names}
"""
    is_pinned = call_in_guest(backend, source)
    assert is_pinned["grader.sandbox.protocol.adapters.numpy_adapter"]
    assert all(is_pinned.values())


def test_a_guest_imports_neither_the_supervisor_nor_logging(backend):
    modules = call_in_guest(backend, "import sys\ndef run(): return [*sys.modules]")
    assert not {"grader.sandbox.supervisor", "logging", "threading"} & {*modules}


def test_an_attached_backend_starts_guests_and_leaves_the_fork_server_running(backend):
    source = "import os\ndef run(): return os.getppid()"
    description, fds = backend.export_handles()
    attached = attach_backend(description, [*map(os.dup, fds)])
    assert (attached.policy, attached.directory) == (backend.policy, backend.directory)
    fork_server_pid = call_in_guest(attached, source)
    attached.close()
    assert call_in_guest(backend, source) == fork_server_pid


def test_jobs_share_a_zygote_but_not_a_scratch_directory(tmp_path):
    source = b"""
import os, sys, tempfile
def run():
    return id(sys.modules["tempfile"]), os.getcwd(), os.environ["HOME"], tempfile.gettempdir()
def can_list(path):
    try: return os.listdir(path) is not None
    except PermissionError: return False
"""
    first = create_backend(Policy("landlock"), str(tmp_path / "0"))
    backends, addresses, directories = [first, first.create_sibling(str(tmp_path / "1"))], set(), []
    try:
        for backend in backends:
            with SandboxSession(backend, {"task.py": source}, ("tempfile",)) as session:
                session.start_process()
                functions = session.load_module("task", ("run", "can_list"))
                address, *paths = functions["run"]()
                assert {*paths} == {session.scratch_directory}
                others = [str(tmp_path / "0" / "home"), *directories]
                assert not any(map(functions["can_list"], others))
                addresses.add(address)
                directories.append(session.scratch_directory)
    finally:
        for backend in backends:
            backend.close()
    assert len(addresses) == 1


def test_the_generation_changes_when_a_guest_exits_or_is_replaced(backend):
    with SandboxSession(backend, {"task.py": b"import os\ndef run(): os._exit(0)"}) as session:
        session.start_process()
        session.start_timer(LIMITS)
        run = session.load_module("task", ("run",))["run"]
        generations = {session.process_generation}
        with pytest.raises(SandboxFailure, match="ended its process") as raised:
            run()
        assert (session.is_alive, session.record.failure) == (False, raised.value)
        generations.add(session.process_generation)
        session.start_process()
        session.start_timer(LIMITS)
        assert len(generations | {session.process_generation}) == 3
        with pytest.raises(SandboxFailure, match="an object from a process that had ended"):
            run()
        assert session.is_alive


def test_module_attributes_can_be_set_listed_and_deleted(backend):
    with SandboxSession(backend, {"task.py": b"first = 1"}) as session:
        session.start_process()
        session.set_module_attribute("task", "second", (2,))
        session.delete_module_attribute("task", "first")
        assert session.get_module_attribute("task", "second") == (2,)
        assert {"first", "second"} & {*session.list_module_attributes("task")} == {"second"}


def test_a_protocol_error_logs_the_value_and_hides_it_from_the_student(backend, caplog):
    source = """
import os
def run():
    message = b'["value",["f",77]]'
    os.write(3, len(message).to_bytes(4, "big") + message)
    os.read(4, 1)
"""
    with caplog.at_level(logging.DEBUG, "grader.sandbox"), pytest.raises(SandboxFailure) as raised:
        call_in_guest(backend, source)
    assert raised.value.message == "was stopped: the call involved a reply that cannot be read"
    assert "object_id 77" in caplog.text


@pytest.mark.parametrize("module", ["main", "connection"])
def test_a_sandbox_frame_is_not_mistaken_for_a_students_file_of_the_same_name(backend, module):
    unused_loop = "def unused():\n    while True:\n" + "        pass\n" * 300
    source = unused_loop + "def run():\n    while True: pass"
    with pytest.raises(SandboxFailure) as raised:
        call_in_guest(backend, source, TimeLimits(0.1, 10), module)
    assert raised.value.location == SourceLocation(f"{module}.py", 304)
