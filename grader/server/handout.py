"""The zip of the released assignments' handout, which students download."""

import tempfile
import threading
from pathlib import Path

from grader.class_api.routes import WHOLE_COURSE
from grader.course.model import load_course
from grader.grading.fingerprint import compute_digest, walk_files
from grader.handout.release import release_assignment
from grader.server.assignments import AssignmentCatalog
from grader.server.background_job import BackgroundJob
from grader.server.errors import ServiceError
from grader.server.options import HANDOUTS_DIRECTORY, ServerOptions
from grader.server.served_course import ServedCourse
from grader.util.errors import UserError
from grader.util.zips import write_zip

_TIMEOUT_SECONDS = 50
_RETRY_AFTER_SECONDS = 5


class HandoutBuilder:
    def __init__(
        self,
        options: ServerOptions,
        served_course: ServedCourse,
        catalog: AssignmentCatalog,
        waiter_slots: threading.Semaphore,
    ) -> None:
        self._source = options.course_directory
        self._directory = options.data_directory.resolve() / HANDOUTS_DIRECTORY
        self._served_course = served_course
        self._catalog = catalog
        self._job: BackgroundJob[None] = BackgroundJob(waiter_slots)

    @property
    def problem(self) -> str:
        problem = self._job.state.problem
        is_needed = problem and self._catalog.list_released_names()
        return f"The handout cannot be built: {problem}" if is_needed else ""

    def get_zip_path(self, timeout_seconds: float = _TIMEOUT_SECONDS) -> Path:
        """Return the zip, building it if needed. Raises ServiceError if there is none."""
        if not (names := self._catalog.list_released_names()):
            raise ServiceError("No assignment has been released for download.", 404)
        version = self._served_course.version
        prefix = _digest_text(names)
        path = (
            self._directory
            / f"{prefix}-{_digest_text(version.source_signature, version.runtime_digest)}.zip"
        )
        if not path.is_file():
            self._job.update(
                path.name,
                lambda: self._build_zip(names, version.source_signature, path),
                timeout_seconds,
            )
        # While the course is broken, an earlier zip of the same assignments is the last good one.
        for candidate in (path, *self._directory.glob(f"{prefix}-*.zip")):
            if candidate.is_file():
                return candidate
        # The reason may quote a hidden file, so only staff see it.
        message = "The handout is not ready. Try again soon, and tell your teacher if this lasts."
        raise ServiceError(message, 503, _RETRY_AFTER_SECONDS)

    def _build_zip(self, names: list[str], source_signature: object, path: Path) -> None:
        """Release from the teacher's own files, whose links `release` has to see."""
        self._require_served_source(source_signature)
        course = load_course(self._source)
        with tempfile.TemporaryDirectory(prefix="levelcheck-handout-") as directory_name:
            directory = Path(directory_name)
            for name in names:
                is_whole_course = name == WHOLE_COURSE and not course.assignments
                release_assignment(
                    course, course.get_assignment(None if is_whole_course else name), directory
                )
            files = {
                p.relative_to(directory).as_posix(): p.read_bytes() for p in walk_files(directory)
            }
        self._require_served_source(source_signature)
        self._directory.mkdir(exist_ok=True)
        write_zip(path, files)
        for old_path in {*self._directory.glob("*.zip")} - {path}:
            old_path.unlink()

    def _require_served_source(self, source_signature: object) -> None:
        if self._served_course.snapshot.compute_source_signature() != source_signature:
            raise UserError("has changes that have not been loaded.", self._source)


def _digest_text(*values: object) -> str:
    return compute_digest([ascii(values).encode()]).hex()[:16]
