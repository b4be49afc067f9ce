"""The app of `grader review`: one marker, one results directory, and an access token."""

import gc
import secrets
import threading
from contextlib import ExitStack
from pathlib import Path

from flask import Flask, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from grader.course.model import load_course
from grader.reporting.graded_files import GradedFiles, GradedFilesReader
from grader.reporting.output_directory import RESULTS_FILENAME
from grader.results.records import ClassResults, read_results
from grader.reviews.store import ReviewStore
from grader.util.text import format_count
from grader.web.marking.answers import list_answers, list_exercises, list_students
from grader.web.marking.blueprint import HIDES_NAMES_KEY, create_marking_blueprint
from grader.web.marking.source import MarkingSource
from grader.web.security import configure_app

LOOPBACK_ADDRESS = "127.0.0.1"
_MAX_REQUEST_BYTES = 1_000_000
_SIGNED_IN_KEY = "is_signed_in"


class LocalResults:
    """A results directory and its course, which are read again whenever they change."""

    def __init__(self, course_root: Path, output_directory: Path, marker: str) -> None:
        self._course_root = course_root
        self._output_directory = output_directory
        self._marker = marker
        self._store = ReviewStore(course_root)
        self._mutex = threading.RLock()
        self._loaded: tuple[tuple[int, int], ClassResults] | None = None

    def load_source(self, resources: ExitStack) -> MarkingSource:
        """Return the current data. Its files stay open until `resources` closes."""
        readers: list[GradedFilesReader] = []

        def read_files(student_key: str) -> GradedFiles:
            if not readers:
                readers.append(resources.enter_context(GradedFilesReader(self._output_directory)))
            return readers[0].read_student(student_key)

        return MarkingSource(
            load_course(self._course_root),
            self._load_results(),
            self._store,
            read_files,
            self._marker,
            refresh_outputs=self._refresh_and_preload,
        )

    def preload(self) -> None:
        """Fill the caches, so that the first page is quick. Raises UserError for old results."""
        with ExitStack() as resources:
            source = self.load_source(resources)
            resources.enter_context(GradedFilesReader(self._output_directory))
            students = list_students(source, hides_names=False)
            for exercise in list_exercises(source):
                list_answers(source, exercise, students)
        gc.freeze()  # A collection that visits all of that adds up to 100 ms to a page.

    def refresh_outputs(self) -> str:
        """Bring the scores, feedback and report up to date, and return a summary."""
        from grader.grading.refresh import refresh_outputs

        with self._mutex:
            results = refresh_outputs(load_course(self._course_root), self._output_directory)
        message = f"Updated the marks, feedback and report in {self._output_directory}."
        if missing_count := sum(record.is_missing_score for record in results.students.values()):
            message += f" Still without a total: {format_count(missing_count, 'student')}."
        return message

    def _refresh_and_preload(self) -> str:
        message = self.refresh_outputs()
        self.preload()
        return message

    def _load_results(self) -> ClassResults:
        path = self._output_directory / RESULTS_FILENAME
        with self._mutex:
            status = path.stat()
            signature = (status.st_mtime_ns, status.st_ino)
            if not self._loaded or self._loaded[0] != signature:
                self._loaded = signature, read_results(path)
            return self._loaded[1]


class AccessTokens:
    """The tokens that sign a browser in."""

    def __init__(self) -> None:
        self.reusable = secrets.token_urlsafe(24)
        # For the browser's command line, which other users of the machine can read.
        self.single_use = secrets.token_urlsafe(24)

    def redeem(self, token: str) -> bool:
        candidate = token.encode(errors="replace")
        if secrets.compare_digest(candidate, self.single_use.encode()):
            self.single_use = secrets.token_urlsafe(24)
            return True
        return secrets.compare_digest(candidate, self.reusable.encode())


def create_local_app(results: LocalResults, tokens: AccessTokens, hides_names: bool) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config.update(
        TRUSTED_HOSTS=[LOOPBACK_ADDRESS, "localhost"], MAX_CONTENT_LENGTH=_MAX_REQUEST_BYTES
    )

    @app.before_request
    def require_token() -> ResponseReturnValue | None:
        if "token" in request.args and tokens.redeem(request.args["token"]):
            session[_SIGNED_IN_KEY] = True
            session.setdefault(HIDES_NAMES_KEY, hides_names)
            return redirect(url_for("marking.show_overview"), 303)
        if session.get(_SIGNED_IN_KEY):
            return None
        message = "Open the link that `grader review` printed. Each run has a new one."
        return message, 403, {"Content-Type": "text/plain; charset=utf-8"}

    @app.teardown_request
    def close_files(_error: BaseException | None) -> None:
        if resources := g.pop("resources", None):
            resources.close()

    # Cookies ignore the port, so two runs need two names.
    configure_app(app, secrets.token_bytes(), cookie_name=f"levelcheck-{secrets.token_hex(4)}")
    app.register_blueprint(
        create_marking_blueprint(
            lambda: results.load_source(g.setdefault("resources", ExitStack()))
        )
    )
    return app
