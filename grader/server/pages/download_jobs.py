"""LMS downloads that a teacher uploads, and the `grader grade` processes that grade them.

DIR/ID/job.json        the DownloadJob
DIR/ID/download.zip    the upload
DIR/ID/gradebook.*     the optional class list
DIR/ID/adjustments.csv the server's, with that list's IDs
DIR/ID/lms-import.csv  that list, with the marks
DIR/ID/log.txt         what the commands printed
DIR/ID/results/        the outputs of `grade`
"""

import re
import secrets
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path, PurePath
from typing import IO, Literal

import msgspec

from grader.reporting.output_directory import RESULTS_FILENAME
from grader.results.records import read_results
from grader.util.errors import UserError
from grader.util.files import write_atomically

MAX_DOWNLOAD_BYTES = 2_000_000_000
LMS_IMPORT_FILENAME = "lms-import.csv"

JobStatus = Literal["uploading", "grading", "graded", "failed", "interrupted"]

_JOB_FILENAME = "job.json"
_DOWNLOAD_FILENAME = "download.zip"
_LOG_FILENAME = "log.txt"
_ID_PATTERN = re.compile(r"[0-9a-f]{16}")


class DownloadJob(msgspec.Struct):
    """The content of job.json."""

    format: Literal[1]
    id: str
    assignment: str
    filename: str  # on the teacher's computer
    size: int  # of the complete download, in bytes
    created_at: datetime
    gradebook_filename: str = ""  # in the job's directory
    status: JobStatus = "uploading"
    inputs_digest: str = ""  # of the teacher's files when the last run started


class DownloadJobs:
    """Stores the jobs in `directory`, and runs one at a time. It is thread-safe."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory.absolute()
        self._active_ids: set[str] = set()
        self._state_lock = threading.Lock()
        self._run_lock = threading.Lock()

    def create_job(
        self, assignment: str, filename: str, size: int, gradebook: tuple[str, bytes] | None
    ) -> DownloadJob:
        """Return a job that awaits `size` bytes. `gradebook` is a filename and its content."""
        if not filename.lower().endswith(".zip"):
            raise UserError(f"{filename} is not a zip. Upload the download as the LMS made it.")
        if not 0 < size <= MAX_DOWNLOAD_BYTES:
            raise UserError(f"A download must have 1 byte to {MAX_DOWNLOAD_BYTES // 10**9} GB.")
        job = DownloadJob(1, secrets.token_hex(8), assignment, filename, size, datetime.now(UTC))
        self.get_path(job).mkdir(parents=True)
        self.get_path(job, _DOWNLOAD_FILENAME).touch()
        if gradebook:
            suffix = re.sub(r"[^a-z]", "", PurePath(gradebook[0]).suffix.lower())[:8] or "csv"
            job.gradebook_filename = f"gradebook.{suffix}"
            self.get_path(job, job.gradebook_filename).write_bytes(gradebook[1])
        self._save_job(job)
        return job

    def find_job(self, job_id: str) -> DownloadJob | None:
        path = self._directory / job_id / _JOB_FILENAME
        with self._state_lock:
            if not _ID_PATTERN.fullmatch(job_id) or not path.is_file():
                return None
            try:
                job = msgspec.json.decode(path.read_bytes(), type=DownloadJob)
            except msgspec.DecodeError as error:
                message = f"is damaged, or from a newer Levelcheck ({error}). Delete its directory."
                raise UserError(message, path) from None
            if job.status == "grading" and job.id not in self._active_ids:
                job.status = "interrupted"  # The server stopped during the run.
        return job

    def list_jobs(self) -> list[DownloadJob]:
        """Return the jobs, newest first."""
        jobs = filter(None, (self.find_job(path.name) for path in self._directory.glob("*/")))
        return sorted(jobs, key=lambda job: job.created_at, reverse=True)

    def write_chunk(self, job: DownloadJob, offset: int, content: bytes) -> None:
        """Write `content` at `offset` of the download. Sending a chunk again is harmless."""
        path = self.get_path(job, _DOWNLOAD_FILENAME)
        if job.status != "uploading":
            raise UserError("This upload is already complete.")
        if not 0 <= offset <= path.stat().st_size or offset + len(content) > job.size:
            raise UserError(f"The chunk at offset {offset} does not continue this upload.")
        with path.open("r+b") as file:
            file.seek(offset)
            file.write(content)

    def start_job(
        self,
        job: DownloadJob,
        course_root: Path,
        default_roster_path: Path,
        adjustment_paths: Sequence[Path],
        inputs_digest: str,
    ) -> None:
        """Grade the download in the background, unless that is already happening."""
        if self.get_path(job, _DOWNLOAD_FILENAME).stat().st_size != job.size:
            raise UserError("The upload is incomplete. Delete it, and upload the download again.")
        roster_path = job.gradebook_filename or default_roster_path.absolute()
        course_options = [f"--course={course_root}"]
        course_options += [f"--assignment={job.assignment}"] if job.assignment else []
        grade_options = [f"--roster={roster_path}"]
        grade_options += [f"--adjustments={path.absolute()}" for path in adjustment_paths]
        with self._state_lock:
            if job.id in self._active_ids:
                return
            job.status, job.inputs_digest = "grading", inputs_digest
            self._save_job(job)
            self._active_ids.add(job.id)
        arguments = (job, course_options, grade_options)
        threading.Thread(target=self._run_job, args=arguments, daemon=True).start()

    def delete_job(self, job: DownloadJob) -> None:
        with self._state_lock:
            if job.id in self._active_ids:
                raise UserError("This download is being graded. Delete it when that has finished.")
            shutil.rmtree(self.get_path(job))

    def get_output_directory(self, job: DownloadJob) -> Path:
        return self.get_path(job, "results")

    def read_log(self, job: DownloadJob) -> str:
        path = self.get_path(job, _LOG_FILENAME)
        return path.read_text("utf-8", "replace") if path.exists() else ""

    def get_path(self, job: DownloadJob, filename: str = "") -> Path:
        return self._directory / job.id / filename

    def _save_job(self, job: DownloadJob) -> None:
        write_atomically(self.get_path(job, _JOB_FILENAME), msgspec.json.encode(job))

    def _run_job(
        self, job: DownloadJob, course_options: list[str], grade_options: list[str]
    ) -> None:
        is_graded = False
        try:
            with self._run_lock, self.get_path(job, _LOG_FILENAME).open("wb") as log:
                self.get_path(job, LMS_IMPORT_FILENAME).unlink(missing_ok=True)
                is_graded = self._grade_download(job, log, [*course_options, *grade_options])
                if is_graded and job.gradebook_filename:
                    self._export_marks(job, log, course_options)
        finally:
            with self._state_lock:
                self._active_ids.discard(job.id)
                job.status = "graded" if is_graded else "failed"
                self._save_job(job)

    def _grade_download(self, job: DownloadJob, log: IO[bytes], options: list[str]) -> bool:
        """Return whether `grade` wrote new outputs. Its exit status 1 may mean either."""
        results_path = self.get_output_directory(job) / RESULTS_FILENAME
        previous_time = results_path.stat().st_mtime_ns if results_path.exists() else None
        # One job, so that the other cores stay free for students' uploads.
        arguments = ["grade", _DOWNLOAD_FILENAME, "--out=results", "--jobs=1", *options]
        self._run_command(job, log, arguments)
        return results_path.exists() and results_path.stat().st_mtime_ns != previous_time

    def _export_marks(self, job: DownloadJob, log: IO[bytes], options: list[str]) -> None:
        lms_name = read_results(self.get_output_directory(job) / RESULTS_FILENAME).download.lower()
        if lms_name in ("canvas", "moodle"):
            arguments = ["export", lms_name, "results", f"--out={LMS_IMPORT_FILENAME}", *options]
            self._run_command(job, log, arguments)

    def _run_command(self, job: DownloadJob, log: IO[bytes], arguments: list[str]) -> None:
        subprocess.run(
            [sys.executable, "-P", "-X", "utf8", "-m", "grader", *arguments],
            cwd=self.get_path(job),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            check=False,
        )
