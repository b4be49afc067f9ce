"""An interrupted run publishes all outputs or none, and the next run resumes from the cache."""

import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from grading.sample import (
    CORRECT_DOUBLE,
    CORRECT_FILES,
    WRONG_DOUBLE,
    create_class,
    read_outputs,
    read_scores,
    run_grade,
    start_grade,
)
from helpers import write_files

from grader.reporting import staging

# The suite blocks on a solution whose double(0) is 1, while `block_path` exists.
BLOCKING_SUITE = """
import os, time
from double import double

def test_gate():
    if double(0) == 1:
        open({reached_path!r}, "w").close()
        while os.path.exists({block_path!r}):
            time.sleep(0.01)
    assert double(2) == 4
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture
def blocked_run(tmp_path):
    """A graded class, and a regrade that has finished `bo` and is blocked on `zed`."""
    block_path, reached_path = tmp_path / "hold", tmp_path / "reached"
    suite = {
        "solutions/double/test_double.py": BLOCKING_SUITE.format(
            block_path=str(block_path), reached_path=str(reached_path)
        )
    }
    root = create_class(tmp_path / "course", {"ada": CORRECT_FILES}, suite)
    run_grade(root)
    cache = root / "results/.grading/cache"
    before, cache_size = read_outputs(root / "results"), cache.stat().st_size
    blocking_solution = "def double(x):\n    return 2 * x or 1\n"
    write_files(root, {"in/bo/double.py": CORRECT_DOUBLE, "in/zed/double.py": blocking_solution})
    block_path.touch()
    process = start_grade(root, "--jobs", "1", start_new_session=True)
    wait_until(lambda: reached_path.exists() and cache.stat().st_size > cache_size)
    yield root, process, before, block_path
    process.kill()
    process.communicate()


@pytest.mark.parametrize(("signal_number", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_signalled_run_keeps_previous_outputs_and_resumes(blocked_run, signal_number, status):
    root, process, before, block_path = blocked_run
    descendants = psutil.Process(process.pid).children(recursive=True)
    os.killpg(process.pid, signal_number)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == status
    wait_until(lambda: not any(map(is_running, descendants)))
    assert read_outputs(root / "results") == before
    block_path.unlink()
    assert "Reused earlier results for 2 students" in run_grade(root).stdout
    assert read_scores(root / "results") == {"ada": 20.0, "bo": 10.0, "zed": 10.0}


def test_concurrent_run_is_rejected_and_a_course_edit_clears_the_cache(blocked_run):
    root, process, _, block_path = blocked_run
    assert "another `grader grade` is writing here" in run_grade(root, status=2).stderr
    write_files(root, {"solutions/halve/data.txt": "new"})
    block_path.unlink()
    process.communicate()
    assert (process.returncode, len(read_scores(root / "results"))) == (0, 3)
    (root / "solutions/halve/data.txt").unlink()
    assert "Reused" not in run_grade(root).stdout


def test_host_terminated_during_an_import_prints_no_traceback():
    program = """
import os, signal
from grader.worker import host

def import_module(name):
    try:
        os.kill(os.getpid(), signal.SIGTERM)
    except SystemExit as error:
        raise ImportError(name) from error

host.import_module = import_module
host.main(str(os.getppid()))
"""
    process = subprocess.run(
        [sys.executable, "-c", program], input=b"", capture_output=True, check=False
    )
    assert (process.returncode, process.stderr) == (0, b"")


def test_full_disk_keeps_previous_outputs(tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size_limit, size_limit))

    run_grade(create_class(tmp_path, {"ada": CORRECT_FILES}))
    before = read_outputs(tmp_path / "results")
    # The cache can grow by one result, but the feedback page is too large.
    size_limit = 2 * (tmp_path / "results/.grading/cache").stat().st_size + 20_000
    rows = "".join(f"ada,{index} {'x' * 1000}\n" for index in range(size_limit // 1000 + 1))
    write_files(
        tmp_path, {"in/ada/double.py": WRONG_DOUBLE, "adjustments.csv": f"student,comment\n{rows}"}
    )
    process = start_grade(tmp_path, preexec_fn=limit_file_size)
    message = process.communicate()[1]
    assert (process.returncode, message) == (2, f"Error: {tmp_path}/results: File too large.\n")
    assert read_outputs(tmp_path / "results") == before
    assert "Reused earlier results for 1 student" in run_grade(tmp_path).stdout
    assert read_scores(tmp_path / "results") == {"ada": 15.0}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_kill_between_renames_still_publishes_all_outputs(tmp_path):
    (tmp_path / ".grading").mkdir()
    names = ["feedback/ada.md", "grades.csv", "results.json"]
    if not (child_pid := os.fork()):
        try:
            os.setsid()
            process_group, rename = os.getpid(), os.replace

            def rename_then_kill(source, target):
                rename(source, target)
                os.replace = rename
                os.killpg(process_group, signal.SIGKILL)

            os.replace = rename_then_kill
            with staging.StagingArea(tmp_path) as outputs:
                for name in names:
                    outputs.add_file(name, b"new")
                outputs.publish()
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child_pid, 0)[1]) == -signal.SIGKILL
    wait_until((tmp_path / ".grading/ledger.json").exists)
    assert read_outputs(tmp_path) == dict.fromkeys(names, b"new")
