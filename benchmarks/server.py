"""Measures a real `grader serve` process: latency, a deadline rush, crashes and memory."""

import csv
import http.client
import io
import json
import os
import random
import re
import statistics
import subprocess
import threading
import time
import zipfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Self

import psutil

from benchmarks import plain_course
from benchmarks.grading import write_bundled_submissions
from benchmarks.timing import GRADER, Row, Workload, run_command
from grader.course.model import load_course
from grader.submissions.attempt_store import AttemptStore

_RUSH_UPLOADS_PER_SECOND = 1000 / 60
_LOOPING_SOURCE = "def {}(*arguments):\n    while True:\n        pass\n"
_CONNECTION_ERRORS = (OSError, http.client.HTTPException)


class _Timing(NamedTuple):
    acknowledged_seconds: float
    graded_seconds: float


class _Server:
    """A context manager for a server of directory/course, with its data in directory/disk/data."""

    def __init__(self, directory: Path, assignment: str, student_count: int) -> None:
        self.student_ids = plain_course.list_student_ids(student_count)
        self.data_directory = directory / "disk" / "data"
        self._directory = directory
        self._assignment = assignment
        (directory / "roster.csv").write_text("\n".join(["id", *self.student_ids]), "utf-8")
        self._arguments = ["--roster", directory / "roster.csv", "--data", self.data_directory]
        table = run_command([GRADER, "tokens", *self._arguments], directory).stdout
        self._tokens = {row["student"]: row["token"] for row in csv.DictReader(table.splitlines())}
        self._port = 0

    def __enter__(self) -> Self:
        self.start_process()
        while self.send_request("GET", "/health")[0] != 200:
            time.sleep(0.1)
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()

    def start_process(self) -> None:
        command = [GRADER, "serve", *self._arguments, "--port", self._port, "--rate-limit", 10**6]
        with (self._directory / "server.log").open("ab") as log:
            self.process = psutil.Popen(
                [*map(str, command)],
                cwd=self._directory / "course",
                stdout=subprocess.PIPE,
                stderr=log,
            )
        with self.process.stdout as stdout:
            if not (match := re.search(rb":(\d+)$", stdout.readline())):
                raise SystemExit((self._directory / "server.log").read_text("utf-8"))
        self._port = int(match[1])

    def get_cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return float(times.user + times.system)

    def send_request(
        self, method: str, path: str, student_id: str = "", body: bytes | None = None
    ) -> tuple[int, Any]:
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=120)
        try:
            headers = {"Authorization": f"Bearer {self._tokens.get(student_id)}"}
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, json.load(response)
        finally:
            connection.close()

    def upload_zip(self, student_id: str, content: bytes) -> tuple[int, Any]:
        path = f"/api/assignments/{self._assignment}/submissions"
        return self.send_request("POST", path, student_id, content)

    def wait_for_result(self, student_id: str, submission_id: str) -> None:
        """Poll at a tenth of the time waited, so that the client takes little of the cores."""
        path, start_time = f"/api/submissions/{submission_id}", time.perf_counter()
        while self.send_request("GET", path, student_id)[1]["status"] != "graded":
            time.sleep(max(0.03, (time.perf_counter() - start_time) / 10))

    def time_submission(self, student_id: str, content: bytes) -> _Timing:
        start_time = time.perf_counter()
        status, receipt = self.upload_zip(student_id, content)
        if status != 202:
            raise SystemExit(f"An upload got status {status}: {receipt}")
        acknowledged_seconds = time.perf_counter() - start_time
        self.wait_for_result(student_id, receipt["id"])
        return _Timing(acknowledged_seconds, time.perf_counter() - start_time)


def _zip_files(files: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return buffer.getvalue()


def _zip_directories(submissions: Path) -> list[bytes]:
    return [
        _zip_files({path.name: path.read_text("utf-8") for path in directory.iterdir()})
        for directory in sorted(submissions.iterdir())
    ]


def _write_core_class(directory: Path, student_count: int) -> list[bytes]:
    """Write the bundled course, and return a zip of its core assignment for each student."""
    run_command([GRADER, "init", directory / "course"], directory)
    names = [*load_course(directory / "course").get_assignment("core").exercises]
    return _zip_directories(write_bundled_submissions(directory / "work", names, student_count))


def _write_small_course(directory: Path) -> None:
    suite = "from size import size\n\ndef test_size():\n    assert size([1, 2]) == 2\n"
    plain_course.write_exercise(directory / "course", "size", "size = len\n", suite)


def _zip_small_solution(number: int, padding: str = "") -> bytes:
    return _zip_files({"size.py": f"size = len\nNUMBER = {number}\n# {padding}\n"})


def measure_latency(directory: Path, workload: Workload) -> Iterator[Row]:
    zips = _write_core_class(directory, workload.get_student_count(30))
    start_time = time.perf_counter()
    with _Server(directory, "core", len(zips)) as server:
        yield "start, with 15 exercises", f"{time.perf_counter() - start_time:.1f} s"
        times = [
            timing.graded_seconds
            for timing in map(server.time_submission, server.student_ids, zips)
        ]
    yield "upload to result", f"median {statistics.median(times):.2f} s, longest {max(times):.2f} s"


def measure_core_rush(directory: Path, workload: Workload) -> Iterator[Row]:
    zips = _write_core_class(directory, workload.get_student_count(1000))
    yield from _measure_rush(directory, "core", zips, "gini")


def measure_plain_rush(
    directory: Path, workload: Workload, exercise_names: Iterable[str] = plain_course.EXERCISES
) -> Iterator[Row]:
    course = plain_course.write_course(directory / "course")
    settings = f"assignments: {{week: {{exercises: [{', '.join(exercise_names)}]}}}}"
    plain_course.write_file(course / "course.yaml", settings)
    submissions = plain_course.write_submissions(
        directory / "work", workload.get_student_count(1000)
    )
    yield from _measure_rush(directory, "week", _zip_directories(submissions), "median")


def _measure_rush(
    directory: Path, assignment: str, zips: list[bytes], looping_name: str
) -> Iterator[Row]:
    """Upload `zips` at random times, while one more student uploads an endless loop each second."""
    duration = len(zips) / _RUSH_UPLOADS_PER_SECOND
    rng, finished = random.Random(1), threading.Event()
    with (
        _Server(directory, assignment, len(zips) + 1) as server,
        ThreadPoolExecutor(len(zips) + 1) as pool,
    ):
        *student_ids, looping_id = server.student_ids

        def upload_loops() -> None:
            for number in count():
                source = f"{_LOOPING_SOURCE.format(looping_name)}# {number}\n"
                server.upload_zip(looping_id, _zip_files({f"{looping_name}.py": source}))
                if finished.wait(1):
                    return

        pool.submit(upload_loops)
        start_cpu_seconds = server.get_cpu_seconds()
        try:
            start_time, futures = time.perf_counter(), []
            offsets = sorted(rng.uniform(0, duration) for _ in zips)
            for offset, student_id, content in zip(offsets, student_ids, zips, strict=True):
                time.sleep(max(0, start_time + offset - time.perf_counter()))
                futures.append(pool.submit(server.time_submission, student_id, content))
            acknowledged, graded = zip(*(future.result() for future in futures), strict=True)
        finally:
            finished.set()
        total_seconds = time.perf_counter() - start_time
        cpu_seconds = server.get_cpu_seconds() - start_cpu_seconds
    yield f"{len(zips):,} uploads in {duration:.0f} s", f"all graded after {total_seconds:.0f} s"
    yield (
        "acknowledged",
        f"median {statistics.median(acknowledged):.3f} s, longest {max(acknowledged):.2f} s",
    )
    fraction = sum(seconds <= 5 for seconds in graded) / len(graded)
    median, percentile = statistics.median(graded), statistics.quantiles(graded, n=20)[-1]
    yield "graded", f"{fraction:.0%} within 5 s; median {median:.1f} s, 95% in {percentile:.1f} s"
    yield "CPU time without the engine", f"{1000 * cpu_seconds / len(zips):.0f} ms a submission"


def measure_failures(directory: Path, workload: Workload) -> Iterator[Row]:
    _write_small_course(directory)
    with _Server(directory, "course", 4) as server:
        yield _measure_kills(server, kill_count=5 * workload.round_count)
    _write_small_course(directory := directory / "full")
    (disk := directory / "disk").mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk]
    if subprocess.run(command, capture_output=True, check=False).returncode:
        yield "a full disk", "not measured: mounting a tmpfs needs root"
        return
    try:
        with _Server(directory, "course", 1) as server:
            yield _measure_full_disk(server, disk / "filler")
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


def _measure_kills(server: _Server, kill_count: int) -> Row:
    """Kill the server at random times, while students retry each upload until it is taken."""
    rng, finished = random.Random(1), threading.Event()

    def upload_repeatedly(student_id: str) -> list[tuple[str, Any]]:
        receipts: list[tuple[str, Any]] = []
        while not finished.wait(0.05):
            with suppress(*_CONNECTION_ERRORS):
                # Each student's uploads differ, and a retry has the same bytes.
                _, receipt = server.upload_zip(student_id, _zip_small_solution(len(receipts)))
                receipts.append((student_id, receipt))
        return receipts

    with ThreadPoolExecutor(len(server.student_ids)) as pool:
        futures = [pool.submit(upload_repeatedly, student_id) for student_id in server.student_ids]
        try:
            for _ in range(kill_count):
                time.sleep(rng.uniform(0.05, 2))
                server.process.kill()
                server.process.wait()
                server.start_process()
            time.sleep(2)  # for the last retries
        finally:
            finished.set()
        receipts = [receipt for future in futures for receipt in future.result()]
    return f"`kill -9`, {kill_count} times", _audit_receipts(server, receipts)


def _measure_full_disk(server: _Server, filler_path: Path) -> Row:
    """Upload until the disk is full, kill and restart the server there, and then free space."""
    [student_id] = server.student_ids
    filler_path.write_bytes(bytes(4_000_000))
    receipts: list[tuple[str, Any]] = []
    status = 202
    while status == 202:
        content = _zip_small_solution(len(receipts), os.urandom(20_000).hex())
        status, reply = server.upload_zip(student_id, content)
        receipts += [(student_id, reply)] if status == 202 else []
    server.process.kill()
    server.process.wait()
    server.start_process()
    filler_path.unlink()
    receipts.append((student_id, server.upload_zip(student_id, content)[1]))
    return f"a full disk (status {status})", _audit_receipts(server, receipts)


def _audit_receipts(server: _Server, receipts: list[tuple[str, Any]]) -> str:
    store = AttemptStore(server.data_directory)
    stored = {
        a.id: sha256(store.get_zip_path(a).read_bytes()).hexdigest()
        for a in store.list_attempts("")
    }
    kept = [
        (key, receipt)
        for key, receipt in receipts
        if stored.get(receipt["id"]) == receipt["sha256"]
    ]
    for student_id, receipt in kept:
        server.wait_for_result(student_id, receipt["id"])
    return (
        f"{len(receipts)} acknowledged, {len(receipts) - len(kept)} lost, "
        f"{len(stored) - len(kept)} stored twice, {len(kept)} graded"
    )


def measure_memory(directory: Path, workload: Workload) -> Iterator[Row]:
    """`--students` sets the number of submissions. A tenth as many students make them."""
    _write_small_course(directory)
    batch_size = max(workload.get_student_count(10_000) // 10, 1)
    with _Server(directory, "course", batch_size) as server, ThreadPoolExecutor(8) as pool:
        for index in range(10):
            zips = (_zip_small_solution(index * batch_size + n) for n in range(batch_size))
            for _ in pool.map(server.time_submission, server.student_ids, zips):
                pass
            if index in (0, 4, 9):
                sizes = []
                for process in (server.process, *server.process.children(recursive=True)):
                    with suppress(psutil.Error):  # A worker may be exiting.
                        sizes.append(process.memory_full_info().pss / 2**20)
                text = f"server {sizes[0]:.0f} MB, {sum(sizes):.0f} MB with the engine (PSS)"
                yield f"after {(index + 1) * batch_size:,} submissions", text
