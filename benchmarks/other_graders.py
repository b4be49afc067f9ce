"""Other ways to grade a class, as baselines.

    python other_graders.py GRADER_NAME SUITES_DIRECTORY SUBMISSIONS_DIRECTORY JOB_COUNT [MODULE...]

SUITES_DIRECTORY may be relative to each submission. Those that fork import each MODULE once.
They are unconfined, write no feedback, and use their fastest usual settings. The script prints
how many students passed every test, so that the caller can verify that the tests ran.
"""

import inspect
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

FLOOR_NAME = "floor: the tests alone, in a fork"
PYTEST_OPTIONS = ["-q", "-p", "no:cacheprovider", "--continue-on-collection-errors"]
_GRADESCOPE_SCRIPT = """
import sys, unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
sys.exit(not JSONTestRunner().run(unittest.defaultTestLoader.discover(sys.argv[1])).wasSuccessful())
"""

# Called in a forked child whose working directory is a submission. Returns an exit status.
Runner = Callable[[], int]


def _exec_python(*arguments: str) -> NoReturn:
    os.execv(sys.executable, [sys.executable, *arguments])


def _create_fresh_pytest_runner(suites_directory: str) -> Runner:
    return lambda: _exec_python("-m", "pytest", *PYTEST_OPTIONS, suites_directory)


def _create_gradescope_runner(suites_directory: str) -> Runner:
    return lambda: _exec_python("-c", _GRADESCOPE_SCRIPT, suites_directory)


def _create_preloaded_pytest_runner(suites_directory: str) -> Runner:
    """Import pytest once in this process, so that each forked child starts with it loaded."""
    import gc

    import pytest

    pytest.main([*PYTEST_OPTIONS, "--version", "--version"])  # imports every built-in plugin
    gc.freeze()

    def run_pytest() -> int:
        sys.path.insert(0, os.getcwd())
        return pytest.main([*PYTEST_OPTIONS, suites_directory])

    return run_pytest


def _create_bare_runner(suites_directory: str) -> Runner:
    """Call the test functions and their fixtures without pytest, on warmed libraries."""
    import gc

    from grader.sandbox.confinement.warm_up import warm_up_libraries

    warm_up_libraries()
    import_module("pytest")
    [path] = Path(suites_directory).glob("test_*.py")
    code = compile(path.read_bytes(), path, "exec")
    gc.freeze()

    def run_functions() -> int:
        sys.path.insert(0, os.getcwd())
        namespace: dict[str, Any] = {}
        exec(code, namespace)

        def call_function(name: str) -> object:
            function = inspect.unwrap(namespace[name])
            return function(*map(call_function, inspect.signature(function).parameters))

        status = 0
        for name in [name for name in namespace if name.startswith("test_")]:
            try:
                call_function(name)
            except Exception:
                status = 1
        return status

    return run_functions


_RUNNER_FACTORIES = {
    FLOOR_NAME: _create_bare_runner,
    "fresh pytest": _create_fresh_pytest_runner,
    "warm fork": _create_preloaded_pytest_runner,
    "gradescope utils": _create_gradescope_runner,
}


def main(
    grader_name: str,
    suites_directory: str,
    submissions_directory: str,
    job_count: str,
    *modules: str,
) -> None:
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    os.environ.update(MPLBACKEND="agg", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    original_stdout_fd = os.dup(1)
    with open(os.devnull, "wb") as null_file:
        os.dup2(null_file.fileno(), 1)
        os.dup2(null_file.fileno(), 2)
    for name in modules if grader_name in ("warm fork", FLOOR_NAME) else ():
        import_module(name)
    run_suites = _RUNNER_FACTORIES[grader_name](suites_directory)
    directories = sorted(Path(submissions_directory).iterdir())
    statuses = []
    for index, directory in enumerate(directories):
        if index >= int(job_count):
            statuses.append(os.wait()[1])
        if os.fork() == 0:
            os.chdir(directory)
            os._exit(run_suites())
    statuses += [os.wait()[1] for _ in range(len(directories) - len(statuses))]
    os.write(original_stdout_fd, b"%d" % statuses.count(0))


def build_command(
    grader_name: str,
    suites_directory: Path,
    submissions_directory: Path,
    job_count: int,
    modules: list[str],
) -> list[object]:
    return [
        sys.executable,
        __file__,
        grader_name,
        suites_directory,
        submissions_directory,
        job_count,
        *modules,
    ]


if __name__ == "__main__":
    main(*sys.argv[1:])
