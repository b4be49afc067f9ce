"""Reads the adjustments that apply, and writes the staff's to the data directory's own file."""

import threading
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from grader.grading.adjustment_files import find_default_files
from grader.grading.adjustment_parser import read_adjustment_table
from grader.grading.adjustments import Adjustment, read_adjustments
from grader.server.accounts import Accounts, Principal
from grader.server.assignments import AssignmentCatalog
from grader.server.audit_log import AuditLog
from grader.server.database import STORAGE_ERRORS, Database
from grader.server.errors import ServiceError
from grader.server.file_signatures import compute_signature
from grader.server.options import ServerOptions
from grader.server.served_course import ServedCourse
from grader.submissions.attempt_store import ADJUSTMENTS_FILENAME
from grader.util.durable_files import write_durably
from grader.util.errors import UserError
from grader.util.log import log_and_suppress
from grader.util.tables import format_csv, normalize_heading

_KEY_PREFIX = "key:"  # so that a key cannot be taken for another student's ID
_MAX_CELL_LENGTH = 5000
# So that extensions and extra time still hold after a restart with a broken file.
_SCHEMA = "CREATE TABLE last_good_adjustments (name TEXT PRIMARY KEY, by_key BLOB NOT NULL)"


class AdjustmentRow(NamedTuple):
    """The cells of one row that the server writes."""

    student: str
    assignment: str
    exercise: str
    extension: str
    override: str
    comment: str
    extra_time: str
    answer_digest: str


class _LoadedAdjustments(NamedTuple):
    inputs: tuple[object, ...]
    adjustments_by_key: dict[str, Adjustment]  # the last good ones
    problem: str


class AdjustmentBook:
    """Thread-safe. Every `name` is an assignment's name in the API."""

    def __init__(
        self,
        options: ServerOptions,
        database: Database,
        served_course: ServedCourse,
        catalog: AssignmentCatalog,
        accounts: Accounts,
        audit_log: AuditLog,
    ) -> None:
        database.add_schema("adjustments", [_SCHEMA])
        self._database = database
        self.path = options.data_directory / ADJUSTMENTS_FILENAME
        self._course_directory = options.course_directory
        self._served_course = served_course
        self._catalog = catalog
        self._accounts = accounts
        self._audit_log = audit_log
        self._lock = threading.Lock()
        self._write_lock = threading.Lock()
        self._loaded: dict[str, _LoadedAdjustments] = {}
        self._directory_time = -1
        self._course_paths: list[Path] = []

    def get_adjustment(self, name: str, student_key: str) -> Adjustment:
        """Return the student's adjustment, from the last valid files. Do not modify it."""
        return self._load(name).adjustments_by_key.get(student_key) or Adjustment()

    def list_adjusted_keys(self, name: str) -> list[str]:
        """Return the keys of the students who have a quiz's extension or extra time."""
        adjustments = self._load(name).adjustments_by_key.items()
        return [key for key, entry in adjustments if entry.extra_time or entry.quiz_extensions]

    def get_problem(self, name: str) -> str:
        """Return why the current files cannot be applied. No mark is known until they can."""
        return self._load(name).problem

    def grants_slip_days(self, name: str) -> bool:
        return any(item.slip_days for item in self._load(name).adjustments_by_key.values())

    def list_paths(self) -> list[Path]:
        """Return the files that apply. Raises UserError if the course has several."""
        if (time := self._course_directory.stat().st_mtime_ns) != self._directory_time:
            self._course_paths = find_default_files([self._course_directory])
            self._directory_time = time
        return [*self._course_paths, *filter(Path.is_file, [self.path])]

    def _load(self, name: str) -> _LoadedAdjustments:
        with self._lock:
            loaded = self._loaded.get(name) or _LoadedAdjustments(
                (), self._read_last_good(name), ""
            )
            inputs: tuple[object, ...] = ()
            try:
                paths = self.list_paths()
                students = self._accounts.get_students()
                inputs = (self._served_course.version, students, compute_signature(paths))
                if inputs != loaded.inputs:
                    loaded = _LoadedAdjustments(inputs, self._read_files(name, paths), "")
                    self._save_last_good(name, loaded.adjustments_by_key)
            except (UserError, OSError) as error:
                loaded = loaded._replace(inputs=inputs, problem=str(error))
            self._loaded[name] = loaded
            return loaded

    def _read_last_good(self, name: str) -> dict[str, Adjustment]:
        rows = self._database.query("SELECT by_key FROM last_good_adjustments WHERE name = ?", name)
        return msgspec.json.decode(rows[0][0], type=dict[str, Adjustment]) if rows else {}

    def _save_last_good(self, name: str, adjustments_by_key: dict[str, Adjustment]) -> None:
        empty = Adjustment()
        content = msgspec.json.encode({k: a for k, a in adjustments_by_key.items() if a != empty})
        with (
            log_and_suppress(*STORAGE_ERRORS, action="save the last good adjustments"),
            self._database.transaction(is_durable=False),
        ):
            self._database.execute(
                "REPLACE INTO last_good_adjustments VALUES (?, ?)", name, content
            )

    def _read_files(self, name: str, paths: list[Path]) -> dict[str, Adjustment]:
        if not paths:
            return {}
        course, assignment = self._served_course.version.course, self._catalog.get_served(name)
        students = [*self._accounts.get_students().values(), *self._accounts.list_former_students()]
        return read_adjustments(course, assignment.assignment, paths).assign_to_students(students)

    def list_rows(self, name: str) -> list[AdjustmentRow]:
        """Return the assignment's rows in the server's own file."""
        assignment_name = self._catalog.get_served(name).assignment.name
        rows = (
            AdjustmentRow(*(row.get(field, "") for field in AdjustmentRow._fields))
            for row in self._read_rows()
        )
        return [
            row._replace(student=row.student.removeprefix(_KEY_PREFIX), assignment=name)
            for row in rows
            if row.assignment == assignment_name
        ]

    def set_extension(self, principal: Principal, name: str, student_key: str, text: str) -> None:
        """`text` is a duration or a date. An empty one removes the extension."""
        self._set_cells(principal, name, student_key, "", {"extension": text})

    def set_quiz_time(
        self,
        principal: Principal,
        name: str,
        student_key: str,
        quiz: str,
        column: Literal["extension", "extra_time"],
        text: str,
    ) -> None:
        """Postpone the quiz's close, or lengthen its time limit. An empty `text` removes that."""
        self._set_cells(principal, name, student_key, quiz, {column: text})

    def set_override(
        self,
        principal: Principal,
        name: str,
        student_key: str,
        exercise: str,
        score_text: str,
        comment: str | None = None,
        answer_digest: str = "",
    ) -> None:
        """An empty `exercise` means the total. An empty `score_text` removes the override.

        A `comment` of None leaves the existing one. `answer_digest` limits it to one answer.
        """
        cells = {"override": score_text, "answer_digest": answer_digest}
        cells |= {} if comment is None else {"comment": comment}
        self._set_cells(principal, name, student_key, exercise, cells)

    def _set_cells(
        self, principal: Principal, name: str, key: str, exercise: str, cells: dict[str, str]
    ) -> None:
        """Update one row, if `grade` accepts the result. Raises ServiceError otherwise."""
        assignment = self._catalog.get_visible(principal, name)
        cells = {column: text.strip() for column, text in cells.items()}
        if any(len(text) > _MAX_CELL_LENGTH for text in cells.values()):
            raise ServiceError(f"The text is longer than {_MAX_CELL_LENGTH} characters.")
        if any(cells.values()):  # The row of a student who has left can still be removed.
            self._accounts.get_student(key)
            if exercise not in ("", *assignment.exercises, *assignment.quizzes):
                raise ServiceError(f"{assignment.title} has no such exercise or quiz.")
        scope = {"student": _KEY_PREFIX + key, "assignment": assignment.name, "exercise": exercise}
        with self._write_lock:
            rows = self._read_rows()
            row = next((r for r in rows if all(r.get(c, "") == scope[c] for c in scope)), None)
            if row is None:
                rows.append(row := {**scope})
            changes = [
                f"{column} from '{row.get(column, '')}' to '{text}'"
                for column, text in cells.items()
                if row.get(column, "") != text
            ]
            if not changes:
                return
            row |= cells
            rows = [r for r in rows if any(text for c, text in r.items() if c not in scope)]
            columns = [*dict.fromkeys([*AdjustmentRow._fields, *(c for r in rows for c in r)])]
            table = [columns, *([r.get(column, "") for column in columns] for r in rows)]
            content = format_csv(table).encode("utf-8-sig")
            if any(cells.values()):
                self._validate_content(name, content)
            action = f"{'set' if any(cells.values()) else 'remove'} {next(iter(cells))}"
            details = f"{exercise and f'{exercise}: '}{', '.join(changes)}"
            # Logged first, so that a crash leaves no change without an entry.
            self._audit_log.record(principal, action, name, key, details)
            write_durably(self.path, content)

    def _validate_content(self, name: str, content: bytes) -> None:
        candidate_path = self.path.with_name(".candidate.csv")
        try:
            candidate_path.write_bytes(content)
            other_paths = [path for path in self.list_paths() if path != self.path]
            self._read_files(name, [*other_paths, candidate_path])
        except UserError as error:
            reason = str(error).replace(str(candidate_path), ADJUSTMENTS_FILENAME)
            raise ServiceError(f"Nothing was changed. {reason}") from None
        finally:
            candidate_path.unlink(missing_ok=True)

    def _read_rows(self) -> list[dict[str, str]]:
        """Return the cells by heading. Columns that a teacher has added are kept."""
        if not self.path.is_file() or not self.path.stat().st_size:
            return []
        try:
            table = read_adjustment_table(self.path)
        except UserError as error:
            raise ServiceError(str(error), 409) from None
        fields = {normalize_heading(field): field for field in AdjustmentRow._fields}
        headings = [fields.get(text, text) for text in map(normalize_heading, table.header.cells)]
        return [dict(zip(headings, row.cells, strict=False)) for row in table.rows]
