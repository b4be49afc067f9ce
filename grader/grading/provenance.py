"""The inputs of a published run, by which `export` detects stale scores."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.engine.dependencies import (
    Dependencies,
    Dependency,
    read_portable_tree_state,
    read_state,
)
from grader.grading.fingerprint import compute_digest, compute_exercise_digests, list_exercise_files
from grader.reporting.output_directory import (
    OUTPUT_STATE_DIRECTORY,
    PROVENANCE_FILENAME,
    RESULTS_FILENAME,
)
from grader.results.records import ClassResults
from grader.study.sources import find_quiz_paths
from grader.submissions.attempt_store import ADJUSTMENTS_FILENAME, AttemptStore
from grader.submissions.download import open_download
from grader.util.errors import UserError
from grader.util.log import log_exception

_FORMAT = 1
_MTIME_RESOLUTION_SECONDS = 2  # of FAT file systems and zip archives


class Provenance(msgspec.Struct):
    format: int
    submissions: str  # an absolute path
    submissions_state: str
    roster: Dependency | None
    # By exercise. A path inside the course is relative, so that the course can be moved.
    dependencies: dict[str, list[Dependency]]
    other_directories: list[str] = []  # from `find_other_directories`


class ProvenanceBuilder:
    """Collects the inputs of a run. Create it before the submissions are read."""

    def __init__(
        self,
        course: Course,
        assignment: Assignment,
        submissions: Path,
        roster: Path | None,
        output_directory: Path,
    ) -> None:
        self._course_prefix = os.path.join(course.root, "")
        self._submissions = str(submissions.resolve())
        self._submissions_state = _read_submissions_state(
            self._submissions, assignment, output_directory
        )
        path = str(roster.resolve()) if roster else ""
        self._roster = (
            Dependency("content", path, read_state("content", path, {})) if path else None
        )
        self._dependency_sets: dict[str, set[Dependencies]] = {}

    def add_dependencies(self, exercise_name: str, dependency_sets: Iterable[Dependencies]) -> None:
        self._dependency_sets.setdefault(exercise_name, set()).update(dependency_sets)

    def encode(self, other_directories: Iterable[str] = ()) -> bytes:
        dependencies = {
            name: sorted(
                dependency._replace(name=dependency.name.removeprefix(self._course_prefix))
                for dependency in frozenset().union(*dependency_sets)
                if not dependency.is_runtime and dependency.kind != "untracked"
            )
            for name, dependency_sets in self._dependency_sets.items()
        }
        provenance = Provenance(
            _FORMAT,
            self._submissions,
            self._submissions_state,
            self._roster,
            dependencies,
            [*other_directories],
        )
        return json.dumps(msgspec.structs.asdict(provenance), sort_keys=True).encode()


def read_provenance(output_directory: Path) -> Provenance | None:
    """Return None if the file is absent, damaged or of another format."""
    try:
        content = json.loads(
            (output_directory / OUTPUT_STATE_DIRECTORY / PROVENANCE_FILENAME).read_bytes()
        )
        provenance = msgspec.convert(content, Provenance)
    except (OSError, ValueError):
        log_exception("read the provenance file")
        return None
    return provenance if provenance.format == _FORMAT else None


def compute_quiz_digests(course: Course, assignment: Assignment) -> dict[str, str]:
    """Compute the entries of `ClassResults.source_digests` for the quizzes that count."""
    return {
        f"quiz:{name}": compute_digest([path.read_bytes()]).hex()
        for name, path in _find_counted_quizzes(course, assignment).items()
    }


def find_changed_input(
    course: Course, assignment: Assignment, results: ClassResults, results_path: Path
) -> str | None:
    """Describe one input of `assignment`'s scores that has changed since `results` was written."""
    if results.source_digests is None:
        return next(_find_newer_files(course, assignment, results_path), None)
    digests = compute_exercise_digests(course, assignment.exercises)
    for name, current_digest in (digests | compute_quiz_digests(course, assignment)).items():
        # The whole course may have been graded by a policy under which no quiz counts.
        if results.source_digests.get(name, current_digest) != current_digest:
            return f"a file of '{name}', or one that the exercises share,"
    provenance = _read_provenance_of(results_path)
    changed_paths = _find_changed_paths(course, assignment, provenance) if provenance else iter(())
    return next(changed_paths, None) or find_changed_download(course, assignment, results_path)


def find_changed_download(course: Course, assignment: Assignment, results_path: Path) -> str | None:
    """Return the path of the graded download if it has changed, and was not deleted or reused."""
    provenance = _read_provenance_of(results_path)
    if provenance is None or not os.path.exists(path := provenance.submissions):
        return None
    state = _read_submissions_state(path, assignment, results_path.parent)
    if state == provenance.submissions_state:
        return None
    return None if _is_download_of_other_assignment(course, assignment, Path(path)) else path


def _is_download_of_other_assignment(course: Course, assignment: Assignment, path: Path) -> bool:
    """Return whether `path`, such as each week's submissions.zip, has only other work now."""
    other_assignments = [
        other for other in course.assignments.values() if other.name != assignment.name
    ]
    if not (assignment.name and other_assignments) or AttemptStore(path).exists():
        return False
    try:
        return not _has_answers(course, assignment, path) and any(
            _has_answers(course, other, path) for other in other_assignments
        )
    except UserError:
        log_exception(f"open the download {path}")
        return False


def _has_answers(course: Course, assignment: Assignment, path: Path) -> bool:
    with open_download(path, course, assignment) as download:
        return any(map(download.has_answer, download.submissions))


def _read_provenance_of(results_path: Path) -> Provenance | None:
    return read_provenance(results_path.parent) if results_path.name == RESULTS_FILENAME else None


def _find_counted_quizzes(course: Course, assignment: Assignment) -> dict[str, Path]:
    sources = find_quiz_paths(course) if assignment.policy.count_quizzes else {}
    return {name: sources[name] for name in assignment.quizzes if name in sources}


def _find_newer_files(course: Course, assignment: Assignment, results_path: Path) -> Iterator[str]:
    """Yield the source files modified after `results_path`, for results without digests."""
    threshold = results_path.stat().st_mtime + _MTIME_RESOLUTION_SECONDS
    quiz_paths = _find_counted_quizzes(course, assignment).values()
    for path in (*list_exercise_files(course, assignment.exercises), *quiz_paths):
        if path.stat().st_mtime > threshold:
            yield str(path)


def _find_changed_paths(
    course: Course, assignment: Assignment, provenance: Provenance
) -> Iterator[str]:
    dependencies = {
        dependency
        for name in assignment.exercises
        for dependency in provenance.dependencies.get(name, ())
    }
    # The download and the roster may be deleted once they are graded.
    if provenance.roster and os.path.exists(provenance.roster.name):
        dependencies.add(provenance.roster)
    for dependency in sorted(dependencies):
        path = os.path.join(course.root, dependency.name)
        if read_state(dependency.kind, path, {}) != dependency.state:
            yield path


def _read_submissions_state(path: str, assignment: Assignment, output_directory: Path) -> str:
    excluded_paths = {str(output_directory.resolve())}
    if not (store := AttemptStore(Path(path))).exists():
        return read_portable_tree_state(path, excluded_paths)
    roots = filter(Path.exists, store.list_input_paths(assignment))
    states = [read_portable_tree_state(str(root), excluded_paths) for root in roots]
    # `basis` covers the file's rows, but only if it existed when the run began.
    return f"{' '.join(states)} {(store.directory / ADJUSTMENTS_FILENAME).exists()}"
