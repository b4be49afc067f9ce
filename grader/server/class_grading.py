"""The process that runs `grade` on the data directory, with the server's cached results.

It is separate so that a large class costs the server no memory and no response time.
"""

import os
import pickle
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from grader.engine.engine import ConfinementError
from grader.grading.cached_grader import CachedGrader
from grader.grading.engine_session import EngineSession
from grader.grading.options import create_grading_options
from grader.grading.pipeline import grade_class
from grader.server.course_snapshot import CourseSnapshot
from grader.server.database import STORAGE_ERRORS, Database
from grader.server.options import DATABASE_FILENAME, SNAPSHOT_DIRECTORY, ServerOptions
from grader.server.result_store import ResultStore
from grader.util.errors import InternalError, UserError

_NICENESS = 10  # Students' results come first.
# The cache keys cover sys.path, so the process takes the server's.
_BOOTSTRAP_CODE = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from grader.server.class_grading import main; main()"
)


class ClassGradingRequest(NamedTuple):
    options: ServerOptions
    assignment_name: str  # empty for the whole course
    output_directory: Path
    adjustment_paths: list[Path]


def run_class_grading(request: ClassGradingRequest) -> None:
    """Write the outputs of `grade`. Raises UserError with the process's message."""
    process = subprocess.run(
        [sys.executable, "-P", "-c", _BOOTSTRAP_CODE],
        input=pickle.dumps(sys.path) + pickle.dumps(request),
        stderr=subprocess.PIPE,
        check=False,
    )
    if process.returncode:
        message = process.stderr.decode(errors="replace").strip()
        raise UserError(message or f"Grading the class ended with status {process.returncode}.")


def main() -> None:
    os.nice(_NICENESS)
    try:
        _grade_assignment(pickle.load(sys.stdin.buffer))
    except (UserError, InternalError, ConfinementError, *STORAGE_ERRORS) as error:
        sys.exit(str(error))


def _grade_assignment(request: ClassGradingRequest) -> None:
    server_options = request.options
    data_directory = server_options.data_directory
    snapshot = CourseSnapshot(server_options.course_directory, data_directory / SNAPSHOT_DIRECTORY)
    course = snapshot.load_course()
    options = create_grading_options(
        course,
        request.assignment_name or None,
        data_directory,
        request.output_directory,
        None,
        request.adjustment_paths,
    )
    with (
        Database(data_directory / DATABASE_FILENAME) as database,
        EngineSession(
            course, "landlock", server_options.job_count, server_options.hidden_paths
        ) as session,
    ):
        grader = CachedGrader(session, ResultStore(database))
        grade_class(options, session, lambda _: lambda: None, grader)
