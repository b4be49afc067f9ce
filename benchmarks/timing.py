"""Runs commands and measures their time and memory."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).parent.parent
GRADER = str(Path(sys.executable).with_name("grader"))
BARE_PYTHON = [sys.executable, "-c", "pass"]
_POLL_INTERVAL_SECONDS = 0.1

Row = tuple[str, str]  # a label, and the formatted measurement
Timer = Callable[[], float]  # runs something once and returns the seconds that it took


class Workload(NamedTuple):
    """The command line's choice of class size and rounds for the grading benchmarks."""

    student_count: int | None  # None leaves each benchmark its own sizes
    round_count: int

    def get_student_count(self, default: int) -> int:
        return self.student_count or default


class CommandRun(NamedTuple):
    seconds: float
    stdout: str


def run_command(
    command: Sequence[object], cwd: Path, allowed_statuses: tuple[int, ...] = (0,)
) -> CommandRun:
    """Run and time `command`. An exit status outside `allowed_statuses` raises SystemExit."""
    start_time = time.perf_counter()
    process = subprocess.run(
        [*map(str, command)], cwd=cwd, input="", capture_output=True, text=True, check=False
    )
    seconds = time.perf_counter() - start_time
    if process.returncode not in allowed_statuses:
        output = process.stdout + process.stderr
        raise SystemExit(f"{command} exited with status {process.returncode}:\n{output}")
    return CommandRun(seconds, process.stdout)


def compare_times(subject: Timer, baseline: Timer, run_count: int) -> tuple[float, float]:
    """Return the median seconds of `subject`, and the median of its ratios to `baseline`.

    The runs alternate, so that a change in the machine's load affects both equally.
    """
    pairs = [(subject(), baseline()) for _ in range(run_count)]
    return (
        statistics.median(seconds for seconds, _ in pairs),
        statistics.median(seconds / baseline_seconds for seconds, baseline_seconds in pairs),
    )


class ResourceUsage(NamedTuple):
    seconds: float
    peak_total_mb: float  # the sum of all processes' RSS, which counts shared pages repeatedly
    peak_child_mb: float  # the RSS of the largest descendant process


def measure_resource_usage(command: Sequence[object], cwd: Path) -> ResourceUsage:
    """Run `command`, and poll the memory of its process tree."""
    peak_total_bytes = peak_child_bytes = 0
    start_time = time.perf_counter()
    with psutil.Popen([*map(str, command)], cwd=cwd, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):  # A process can exit between being listed and read.
                sizes = [child.memory_info().rss for child in process.children(recursive=True)]
                peak_total_bytes = max(peak_total_bytes, process.memory_info().rss + sum(sizes))
                peak_child_bytes = max([peak_child_bytes, *sizes])
            with suppress(psutil.TimeoutExpired):
                process.wait(_POLL_INTERVAL_SECONDS)
    if process.returncode:
        raise SystemExit(f"{command} exited with status {process.returncode}")
    seconds = time.perf_counter() - start_time
    return ResourceUsage(seconds, peak_total_bytes / 2**20, peak_child_bytes / 2**20)
