"""What a program inherits from the fork server and from earlier runs changes none of its output."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from grader.sandbox.confinement.policy import Policy
from grader.sandbox.supervisor.api import (
    ProgramRequest,
    SandboxSession,
    Streams,
    TimeLimits,
    create_backend,
)

PRELOAD = ("argparse", "locale", "shutil")
SCRIPTS = {
    "warning": "print(len('a') is 1)",
    "set order": "def show():\n for n in {8, 0, 16, 24}: print(n)\nshow()",
    "streams": "import sys\nfor s in sys.stdin, sys.stdout: print(s.name, s.mode, s.seekable())",
    "detached": "import os, sys\nos.kept = sys.stdout.detach()\nos.kept.write(b'a')",
    "arguments": "import sys\nprint(sys.argv, __name__, sys.path.count(sys.path[0]))",
}


@pytest.fixture(scope="module")
def warm_backend(tmp_path_factory):
    backend = create_backend(Policy("landlock"), str(tmp_path_factory.mktemp("backend")))
    backend.preload_libraries(PRELOAD)
    backend.wait_until_ready()
    yield backend
    backend.close()


def start_session(backend, source):
    session = SandboxSession(backend, {"task.py": source.encode()}, PRELOAD)
    session.start_process()
    session.write_sources()
    return session


def run_script(session, flags=""):
    session.start_timer(TimeLimits(10, 10))
    with open(os.devnull, "wb") as stderr:
        request = ProgramRequest("path", "task.py", flags=flags)
        program = session.start_program(request, Streams(stderr=stderr.fileno()))
        program.wait()
    return program.run


@pytest.mark.parametrize("name", SCRIPTS)
def test_each_run_prints_what_python_prints(warm_backend, name):
    with start_session(warm_backend, SCRIPTS[name]) as session:
        expected = subprocess.run(
            [sys.executable, "-S", "task.py"],
            cwd=session.scratch_directory,
            input=b"",
            capture_output=True,
            check=False,
        )
        for run in (run_script(session), run_script(session)):
            assert run.stdout == expected.stdout
            assert run.stderr.count(b"SyntaxWarning") == expected.stderr.count(b"SyntaxWarning")


def test_script_is_compiled_again_for_another_source_or_flag(warm_backend):
    with start_session(warm_backend, "print(__debug__)") as session:
        outputs = [run_script(session, flags).stdout for flags in ("", "", "O", "")]
        Path(session.scratch_directory, "task.py").write_text("print(12345678)")
        assert outputs == [b"True\n", b"True\n", b"False\n", b"True\n"]
        assert run_script(session).stdout == b"12345678\n"


def test_cache_entry_does_not_outlive_the_scratch_directory(warm_backend):
    source = """if 1:
        import json, marshal, os
        code = compile("print('stored')", __file__, "exec")
        entry = marshal.dumps(((open(__file__, "rb").read(), __file__, 0), code))
        body = json.dumps([entry.hex()]).encode()
        os.write(3, len(body).to_bytes(4, "big") + body)
    """
    with start_session(warm_backend, source) as session:
        assert [run_script(session).stdout for _ in range(2)] == [b"", b"stored\n"]
        session.start_process()
        session.write_sources()
        assert run_script(session).stdout == b""


def test_warmup_leaves_a_guest_unchanged(backend, warm_backend):
    source = b"""if 1:
        import sys, warnings
        def describe():
            finders = [type(finder).__name__ for finder in sys.meta_path]
            main_names = sorted(vars(sys.modules["__main__"]))
            settings = sys.argv, sys.path, warnings.filters, sys.stdin.seekable()
            return repr((finders, main_names, settings))
    """
    descriptions = set()
    for guest_backend, preload in ((backend, ()), (warm_backend, PRELOAD)):
        with SandboxSession(guest_backend, {"task.py": source}, preload) as session:
            session.start_process()
            session.start_timer(TimeLimits(10, 10))
            descriptions.add(session.load_module("task", ("describe",))["describe"]())
    assert len(descriptions) == 1
