"""The copy of the last good course, from which the server grades.

The engine reads a course's files while it runs, so it cannot use those that a teacher is editing.
The copy has a fixed path and only changed files are replaced, which keeps cached results valid.
"""

import filecmp
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from grader.course.layout import CONTENT_DIRECTORIES, REVIEWS_DIRECTORY
from grader.course.model import Course, load_course
from grader.course.pytest_settings import PYTEST_SETTINGS_FILENAMES
from grader.grading.fingerprint import walk_files
from grader.grading.options import get_gradable_assignment
from grader.server.file_signatures import compute_signature
from grader.study.quiz.api import SheetScorer
from grader.util.errors import UserError

_COPIED_NAMES = (*CONTENT_DIRECTORIES, "course.yaml", "course.yml", *PYTEST_SETTINGS_FILENAMES)


class CourseSnapshot:
    """`directory` has copies of the course's content, and links to the rest of `source`."""

    def __init__(self, source: Path, directory: Path) -> None:
        self._source = source.resolve()
        self.directory = directory.resolve()
        if self._source.is_relative_to(self.directory):
            raise UserError(
                "is where the server keeps its own copy. Choose another --data.", source
            )

    def compute_source_signature(self) -> object:
        paths = (self._source / name for name in _COPIED_NAMES)
        return compute_signature(paths), self._list_linked_names()

    @contextmanager
    def stage_candidate(self) -> Iterator[Course]:
        """Yield a temporary copy of the source. Raises UserError, with the source's paths."""
        with tempfile.TemporaryDirectory(prefix="levelcheck-course-") as temporary_directory:
            root = Path(temporary_directory, self._source.name).resolve()
            try:
                self._synchronize(self._source, root)
                yield load_servable_course(root)
            except UserError as error:
                raise UserError(str(error).replace(str(root), str(self._source))) from None

    def adopt_candidate(self, candidate: Course) -> Course:
        self._synchronize(candidate.root, self.directory)
        return self.load_course()

    def load_course(self) -> Course:
        return load_served_course(self.directory, self._source.name)

    def _list_linked_names(self) -> list[str]:
        """Through the links, a suite finds data beside exercises/, and `grade` the reviews."""
        names = {REVIEWS_DIRECTORY, *(os.listdir(self._source) if self._source.is_dir() else ())}
        return sorted(
            name
            for name in names
            if name not in _COPIED_NAMES
            and not name.startswith(".")
            and not self.directory.is_relative_to(self._source / name)
        )

    def _synchronize(self, source: Path, target: Path) -> None:
        target.mkdir(exist_ok=True)
        self._update_links(target)
        source_names, target_names = _list_copied_files(source), _list_copied_files(target)
        # All content is written before any is replaced, so a full disk leaves `target` as it was.
        with tempfile.TemporaryDirectory(prefix=".staged-", dir=target) as staging_directory:
            staged_paths = {
                name: shutil.copy(source / name, f"{staging_directory}/{index}")
                for index, name in enumerate(source_names)
                if name not in target_names or not _is_same_content(source / name, target / name)
            }
            for name in target_names - source_names:
                (target / name).unlink()
                _remove_empty_parents(target / name, target)
            for name, staged_path in staged_paths.items():
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                os.replace(staged_path, target / name)

    def _update_links(self, target: Path) -> None:
        expected_links = {target / name: self._source / name for name in self._list_linked_names()}
        for path in target.iterdir():
            if path.is_symlink() and expected_links.get(path) != path.readlink():
                path.unlink()
        for path, destination in expected_links.items():
            if not os.path.lexists(path):
                path.symlink_to(destination)


def load_served_course(snapshot_directory: Path, source_name: str) -> Course:
    """Load a snapshot. A course without a title is named after its own directory, `source_name`."""
    course = load_course(snapshot_directory)
    return replace(course, title=source_name) if course.title == snapshot_directory.name else course


def load_servable_course(root: Path) -> Course:
    """Load the course in `root`. Raises UserError for invalid settings or an invalid quiz."""
    course = load_course(root)
    get_gradable_assignment(course, None)
    for assignment in [*course.assignments.values()] or [course.get_assignment(None)]:
        SheetScorer(course, assignment)
    return course


def _list_copied_files(root: Path) -> set[Path]:
    return {path.relative_to(root) for name in _COPIED_NAMES for path in walk_files(root / name)}


def _is_same_content(first: Path, second: Path) -> bool:
    filecmp.clear_cache()
    return filecmp.cmp(first, second, shallow=False)


def _remove_empty_parents(path: Path, root: Path) -> None:
    for directory in path.parents:
        if directory == root or any(directory.iterdir()):
            return
        directory.rmdir()
