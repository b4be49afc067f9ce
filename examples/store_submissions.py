"""`python examples/store_submissions.py DIR` puts the sample class's work in a server's --data.

A student who already has an attempt there is skipped.
"""

import secrets
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.course.bundled import iter_visible_files
from grader.server.data_directory import create_data_directory
from grader.submissions.attempt_store import AttemptOwner, AttemptStore, StoredAttempt
from grader.util.zips import write_zip

ASSIGNMENT_NAME = "core"


def build_zip(directory: Path) -> bytes:
    paths = iter_visible_files(directory)
    files = {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}
    with TemporaryDirectory() as temporary_directory:
        write_zip(zip_path := Path(temporary_directory, "submission.zip"), files)
        return zip_path.read_bytes()


def store_submissions(data_directory: Path) -> None:
    create_data_directory(data_directory)
    store = AttemptStore(data_directory)
    for directory in Path(__file__).with_name("submissions").glob("[!.]*"):
        if not store.list_attempts(ASSIGNMENT_NAME, directory.name):
            owner, now = AttemptOwner(directory.name), datetime.now(UTC)
            attempt = StoredAttempt(secrets.token_hex(8), ASSIGNMENT_NAME, owner, now)
            store.add_attempt(attempt, build_zip(directory))


if __name__ == "__main__":
    store_submissions(Path(sys.argv[1]))
