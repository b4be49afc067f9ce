"""The options of `grader serve`, and the paths inside its data directory."""

from dataclasses import dataclass
from pathlib import Path

from grader.course.layout import CONTENT_DIRECTORIES, REVIEWS_DIRECTORY

DATABASE_FILENAME = "server.db"
LOCK_FILENAME = "server.lock"
SNAPSHOT_DIRECTORY = "course"
RESULTS_DIRECTORY = "results"
HANDOUTS_DIRECTORY = "handouts"

RATE_WINDOW_SECONDS = 600
# How many requests may wait at once: for an attempt's result, and for a background job.
MAX_RESULT_WAITER_COUNT = 160
MAX_JOB_WAITER_COUNT = 4


@dataclass(frozen=True)
class ServerOptions:
    course_directory: Path
    roster_path: Path
    data_directory: Path
    job_count: int = 1
    rate_limit: int = 20  # a student's attempts in any RATE_WINDOW_SECONDS
    max_upload_bytes: int = 32_000_000

    @property
    def hidden_paths(self) -> list[Path]:
        """What students' code must not read, even inside a directory of the interpreter."""
        names = (*CONTENT_DIRECTORIES, REVIEWS_DIRECTORY, ".git")
        return [self.data_directory, self.roster_path, *(self.course_directory / n for n in names)]
