"""Ordinary code works in a guest, and a refused operation is named the same on every platform."""

import fcntl
from textwrap import dedent, indent

import pytest
from helpers import create_exercise_files, grade_class, write_files

from grader.sandbox.confinement.import_allowlist import create_allowlist_finder
from grader.sandbox.guest.rule_monitor import _may_use_system
from grader.sandbox.supervisor.api import SandboxFailure, SandboxSession, TimeLimits

SUITE = """
    import sqlite3
    from task import work

    def test_work(tmp_path):
        path = tmp_path / "data.db"
        assert work(path) == 6
        if path.exists():
            assert sqlite3.connect(path).execute("select n from t").fetchall() == [(6,)]
"""
HEADER = """\
import os, pathlib
calls = []
def double(n): calls.append(n); return 2 * n
def set_factor(n): global factor; factor = n
def scale(n): return factor * n
def work(path):
"""
FIRST_LINE = HEADER.count("\n") + 1
WRITE_DATABASE = """
    import sqlite3
    work.writer = writer = sqlite3.connect(path)
    assert writer.execute("pragma journal_mode = {0}").fetchone() == ("{0}",)
    writer.executescript("create table t (n); insert into t values (6)")
    return sqlite3.connect(path).execute("select n from t").fetchone()[0]
"""
ORDINARY = {
    "SQLite": WRITE_DATABASE.format("delete"),
    "SQLite with WAL": WRITE_DATABASE.format("wal"),
    "files": """
        import mimetypes, shelve, shutil, tempfile
        with shelve.open("memo") as memo: memo["n"] = 6
        assert mimetypes.guess_type("a.html")[0] == "text/html"
        with tempfile.TemporaryDirectory() as directory:
            pathlib.Path(directory, "a").touch()
            shutil.copytree(directory, "copy")
        if hasattr(pathlib.Path, "copy"): pathlib.Path("copy/a").copy("b", preserve_metadata=True)
        assert os.listdir("copy") == ["a"]
        with shelve.open("memo") as memo: return memo["n"]
    """,
    "system information": """
        import asyncio, contextlib, getpass, locale, platform, uuid
        assert getpass.getuser() and platform.platform() and uuid.uuid1() != uuid.uuid4()
        locale.setlocale(locale.LC_ALL, "")
        with contextlib.suppress(OSError): open("/sys/devices/system/cpu/online").close()
        os.system("clear")
        return asyncio.run(asyncio.sleep(0, 6))
    """,
    "pools": """
        import concurrent.futures, multiprocessing.pool
        with multiprocessing.Pool(2, set_factor, (3,)) as pool:
            assert pool.map(scale, [1, 2]) == [*pool.imap(scale, [1, 2])] == [3, 6]
            assert pool.starmap(pow, [(2, 3)]) == [pool.apply_async(double, (4,)).get()]
        with concurrent.futures.ProcessPoolExecutor() as executor:
            assert [*executor.map(double, [1, 2])] == [2, 4]
            assert executor.submit(lambda: 1).exception()  # It cannot be pickled.
        assert not calls and "factor" not in globals()
        with multiprocessing.pool.ThreadPool(2) as pool: return sum(pool.map(double, [1, 2]))
    """,
    "own tests": """
        import doctest, pytest, unittest
        with pytest.raises(ZeroDivisionError): 1 / 0
        return 6
    """,
}
REFUSED = {
    "socket": ("network", "import socket; socket.socket()"),
    "subprocess": ("processes", "import subprocess, sys; subprocess.run([sys.executable, '-V'])"),
    "Process": ("processes", "import multiprocessing; multiprocessing.Process().start()"),
    "read": ("files", "open(OUTSIDE).read()"),
    "write": ("files", "pathlib.Path(OUTSIDE + '.new').write_text('')"),
    "package": ("libraries", "import yaml"),
}


def build_submission(body):
    return {"task.py": HEADER + indent(dedent(body).strip(), "    ") + "\n"}


@pytest.fixture(scope="module", params=["forked", "spawned"])
def results(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    files = create_exercise_files("task", "def work(path): return 6", SUITE)
    write_files(root, files | {"outside.txt": ""})
    bodies = ORDINARY | {
        name: statement.replace("OUTSIDE", repr(str(root / "outside.txt"))) + "\nreturn 6"
        for name, (_, statement) in REFUSED.items()
    }
    bodies["wrong"] = ORDINARY["system information"].replace('os.system("clear")', "return 5")
    students = {name: build_submission(body) for name, body in bodies.items()}
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "spawned":
            patch.setenv("LEVELCHECK_SPAWN", "1")
        confinement = "landlock" if request.param == "forked" else "if possible"
        graded = grade_class(root, students, confinement=confinement, with_feedback=False)
    assert not (root / "outside.txt.new").exists()
    return {name: result["task"] for name, result in graded.items()}


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_code_gets_the_full_score(results, name):
    assert (results[name].score, results[name].notes) == (10, []), results[name]


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_rule_and_line(results, name):
    result = results[name]
    assert (result.score, result.violated_rules) == (0, [REFUSED[name][0]])
    assert result.notes[0].startswith(f"task.py, line {FIRST_LINE}: your code tried to ")


def test_what_the_standard_library_tolerates_is_not_reported(results):
    assert (results["wrong"].score, results["wrong"].violated_rules) == (0, [])


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (b"import copy, numpy.linalg as la\nfrom collections.abc import Sized", False),
        (b"import math, os", True),
        (b"def f():\n    from urllib.request import Request", True),
        (b"def f(path): return path.read_text()", True),
    ],
)
def test_code_that_only_computes_needs_no_audit_hook(source, expected):
    assert _may_use_system(source) == expected


def call_in_guest(session, limits):
    session.start_process()
    session.start_timer(limits)
    return session.load_module("task", ("work",))["work"]("")


def test_a_guest_holds_no_real_lock(backend):
    body = """
        import fcntl
        work.file = file = open("locked", "w")
        fcntl.flock(file, fcntl.LOCK_EX); fcntl.lockf(file, fcntl.LOCK_EX)
        return os.path.abspath("locked")
    """
    files = {"task.py": build_submission(body)["task.py"].encode()}
    with (
        SandboxSession(backend, files) as session,
        open(call_in_guest(session, TimeLimits(5, 5)), "w") as file,
    ):
        assert fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB) is None
        assert fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB) is None


def test_a_forged_import_time_is_bounded(backend, monkeypatch):
    monkeypatch.setattr("grader.sandbox.supervisor.resource_monitor.MAX_IMPORT_CPU_SECONDS", 0.05)
    body = """
        for notice in b'["notice","import_ended",1e9]', b'["notice","import_started"]':
            os.write(3, len(notice).to_bytes(4, "big") + notice)
        while True: pass
    """
    files = {"task.py": build_submission(body)["task.py"].encode()}
    with SandboxSession(backend, files) as session, pytest.raises(SandboxFailure) as raised:
        call_in_guest(session, TimeLimits(0.1, 5))
    assert raised.value.message == "ran for too long"


def test_dependencies_are_allowed_and_other_packages_are_not():
    specs = create_allowlist_finder(["jinja2"]).specs
    assert specs.keys() == {"jinja2", "markupsafe"}


def test_libraries_that_the_reference_does_not_import_cost_nothing(tmp_path):
    for library in ("sklearn", "matplotlib", "pandas"):
        pytest.importorskip(library)
    body = """
        import pandas, scipy.stats
        from matplotlib import pyplot
        from sklearn.cluster import KMeans
        from sklearn.ensemble import RandomForestClassifier
        table = pandas.DataFrame({"x": [0, 1]})
        RandomForestClassifier(2, n_jobs=-1).fit(table, [0, 1])
        KMeans(2).fit(table)
        pyplot.title("x", family=["Liberation Sans", "sans-serif"])
        pyplot.savefig("plot.png")
        assert not os.path.exists(".cache/matplotlib")  # The font cache was inherited.
        return len(bytes(400 << 20)) and 6
    """
    files = create_exercise_files("task", "def work(path): return 6", SUITE)
    write_files(tmp_path, files | {"course.yaml": "libraries: [sklearn, matplotlib, pandas]"})
    result = grade_class(tmp_path, {"ada": build_submission(body)})["ada"]["task"]
    assert result.score == 10, result
