"""Selects the support modules and data files that a student's solutions use."""

from pathlib import PurePosixPath

from grader.course.layout import to_filename, to_module_name
from grader.submissions import limits
from grader.submissions.errors import SubmissionFileError, UnreadableFileError
from grader.submissions.file_tree import TreeEntry
from grader.submissions.filenames import (
    get_python_stems,
    is_notebook,
    is_python_code,
    normalize_name,
    strip_copy_affix,
)
from grader.submissions.ignore_rules import is_test_or_configuration
from grader.submissions.reader import SubmissionReader
from grader.submissions.solution_matching import UNMODIFIED_STUB_REASON, SolutionMatcher
from grader.util.log import log_and_suppress
from grader.util.source import find_dependencies, find_imports

_Candidates = dict[str, list[TreeEntry]]  # by the filename used for grading


class SupportFileSelector:
    """Adds the support files of the solutions that `matcher` has selected."""

    def __init__(self, reader: SubmissionReader, matcher: SolutionMatcher) -> None:
        self._reader = reader
        self._matcher = matcher
        self._expected = reader.expected
        self._result = reader.result
        self._files_by_stem: dict[str, list[TreeEntry]] = {}
        for file in matcher.other_code_files:
            if not is_notebook(file.name):
                for stem in set(get_python_stems(file.name)):
                    self._files_by_stem.setdefault(stem, []).append(file)
        self._file_count = 0
        self._total_bytes = 0

    def select_modules(self) -> None:
        """Select the imported modules. If one cannot be selected, its importers get no score."""
        exercises = self._expected.exercises
        other_stubs = [module for module in self._matcher.files_by_stub if module not in exercises]
        for module in other_stubs:
            # The error matters only to a solution that imports the module, and recurs there.
            with log_and_suppress(SubmissionFileError, action=f"select the module {module!r}"):
                self._select_other_exercise(module)
        has_several_directories = len({file.parent_path for file in self._reader.files}) > 1
        has_candidates = self._matcher.other_code_files or other_stubs or has_several_directories
        if not has_candidates and not self._result.problems:
            return
        errors = {}
        for exercise in exercises:
            if to_filename(exercise) in self._result.files:
                try:
                    self._select_dependencies(to_filename(exercise))
                except SubmissionFileError as error:
                    errors[exercise] = error
        for exercise, dependency_error in errors.items():
            self._reader.withhold_score(exercise, dependency_error)

    def select_data_files(self) -> None:
        """Select the files in or below a solution's directory that its source refers to."""
        candidates = [*filter(self._can_be_data_file, self._reader.list_unselected_files())]
        if not candidates:
            return
        source = b"\n".join(self._result.files.values())
        roots = sorted({*map(self._get_import_root, self._result.files)}, key=len, reverse=True)
        for file in sorted(candidates, key=lambda file: len(file.name)):
            root = next(filter(file.parent_path.startswith, roots), None)
            if root is None:
                continue
            filename = file.parent_path.removeprefix(root) + file.name
            if filename.encode() not in source and strip_copy_affix(filename).encode() in source:
                filename = strip_copy_affix(filename)
            if filename in self._result.files or not _is_referenced(filename, source):
                continue
            if filename in self._expected.course_data_filenames:
                self._reader.ignore_reasons[file] = "the course's own copy is used"
                continue
            try:
                self._select_file(file, filename, limits.MAX_DATA_FILE_BYTES)
            except UnreadableFileError as error:
                self._reader.ignore_reasons[file] = "unreadable, or over the limit for data files"
                if file.name.encode() in source:
                    message = f"{error} The code ran without it."
                    self._result.notes.append(message)
                    self._reader.add_attention("check", message)
                    self._result.data_problems |= dict.fromkeys(self._find_users(file), str(error))

    def _find_users(self, data_file: TreeEntry) -> list[str]:
        """Return the exercises whose solution, or a module that it imports, names `data_file`."""
        files = self._result.files
        return [
            exercise
            for exercise in self._expected.exercises
            if (filename := to_filename(exercise)) in files
            and any(
                data_file.name.encode() in files[name]
                for name in (filename, *find_dependencies(files, filename))
            )
        ]

    def _can_be_data_file(self, file: TreeEntry) -> bool:
        return not (
            is_python_code(file.name)
            or file.name.endswith((".pyc", ".so", ".pyd"))
            or is_test_or_configuration(file.name)
            or file in self._reader.ignore_reasons
        )

    def _select_other_exercise(self, module: str) -> None:
        """Select a solution from another assignment, since this one's suites may import it."""
        file = self._matcher.find_named_file(module)
        if file and self._reader.read_file(file) != self._expected.stubs[module]:
            self._select_file(file, to_filename(module))
        elif file:
            self._reader.ignore_reasons[file] = UNMODIFIED_STUB_REASON

    def _select_dependencies(self, solution_filename: str) -> None:
        """Select the modules that `solution_filename` imports, directly or not.

        `find_dependencies` does not apply: a submitted file's name is known only once an import
        has been resolved to it.
        """
        queue = [solution_filename]
        for importer in queue:
            for filename, file in self._resolve_imports(importer).items():
                if filename not in self._result.files:
                    self._select_file(file, filename)
                elif file != (selected_file := self._reader.selected_files[filename]):
                    self._reader.resolve_duplicates([selected_file, file], filename)
                if filename not in queue:
                    queue.append(filename)

    def _get_import_root(self, filename: str) -> str:
        """Return the directory that contains the selected `filename`, or its top-level package."""
        package_path = filename[: filename.rfind("/") + 1]
        return self._reader.selected_files[filename].parent_path.removesuffix(package_path)

    def _resolve_imports(self, importer: str) -> dict[str, TreeEntry]:
        """Return the submitted files that `importer` or its suite imports, by filename."""
        selected_files = self._reader.selected_files
        imported_files = {}
        suite_packages = self._expected.suite_packages.get(to_module_name(importer), ())
        for module in sorted({*find_imports(self._result.files[importer]), *suite_packages}):
            filename = to_filename(module)
            if module in self._result.problems:
                reason = f"imports {filename}, which could not be taken"
                raise UnreadableFileError(selected_files[importer].path, reason)
            if module not in self._expected.stubs:
                candidates = self._find_module_files(module, self._get_import_root(importer))
                for name, files in candidates.items():
                    imported_files[name] = self._reader.resolve_duplicates(files, name)
            elif file := selected_files.get(filename) or self._matcher.find_named_file(module):
                imported_files[filename] = file
        return imported_files

    def _find_module_files(self, module: str, import_root: str) -> _Candidates:
        """Return the files of a module or package, preferring those in `import_root`."""
        filename = to_filename(module)
        named_files = self._files_by_stem.get(normalize_name(module), [])
        sibling_files = [file for file in named_files if file.parent_path == import_root]
        if exact_matches := [file for file in sibling_files if file.name == filename]:
            return {filename: exact_matches}
        if self._expected.is_importable(module):
            return {}
        if package_files := self._find_package_files(module, f"{import_root}{module}/"):
            return package_files
        if named_files:
            return {filename: sibling_files or named_files}
        return self._find_package_files(module) or self._find_flattened_package_files(module)

    def _find_flattened_package_files(self, package: str) -> _Candidates:
        """Return the modules of the course's `package` that an upload left in no directory."""
        return {
            filename: files
            for filename in self._expected.list_package_modules(package)
            if (files := self._files_by_stem.get(normalize_name(PurePosixPath(filename).stem)))
        }

    def _find_package_files(self, package: str, package_path: str = "") -> _Candidates:
        """Return the modules below `package_path`, or else below any directory named `package`."""
        search_offset = len(package_path.removesuffix(f"{package}/"))
        candidates: _Candidates = {}
        for file in self._reader.files:
            is_module = file.name.endswith(".py") and not is_test_or_configuration(file.name)
            offset = f"/{file.parent_path}".find(f"/{package}/", search_offset)
            if is_module and offset >= 0 and file.parent_path.startswith(package_path):
                candidates.setdefault(file.parent_path[offset:] + file.name, []).append(file)
        return candidates

    def _select_file(
        self, file: TreeEntry, filename: str, max_bytes: int = limits.MAX_SOURCE_BYTES
    ) -> None:
        size = len(self._reader.read_file(file, max_bytes))
        max_count, max_total_bytes = limits.MAX_SUPPORT_FILE_COUNT, limits.MAX_TOTAL_SUPPORT_BYTES
        if self._file_count >= max_count or self._total_bytes + size > max_total_bytes:
            limit = f"{max_count} files or {max_total_bytes // 10**6} MB"
            reason = f"is past the limit of {limit} of modules and data"
            raise UnreadableFileError(file.path, reason)
        self._file_count += 1
        self._total_bytes += size
        self._reader.select_file(file, filename)


def _is_referenced(path: str, source: bytes) -> bool:
    """Return whether `source` contains the filename, extension or top directory of `path`."""
    stem, _, suffix = path.rpartition("/")[2].rpartition(".")
    fragments = [f"{stem}.{suffix}" if stem else suffix]
    for quote in "'\"":
        fragments += [f".{suffix}{quote}", f"{quote}{path.partition('/')[0]}"]
    return any(fragment.encode() in source for fragment in fragments)
