"""Selects the submitted file that is the solution to each exercise."""

from collections.abc import Mapping

from grader.course.layout import to_filename
from grader.submissions.errors import SubmissionFileError, UnreadableFileError
from grader.submissions.file_tree import TreeEntry
from grader.submissions.filenames import is_python_code, is_similar_name
from grader.submissions.ignore_rules import is_test_or_configuration
from grader.submissions.reader import SubmissionReader
from grader.submissions.source_analysis import find_defined_names, is_unattempted
from grader.util.log import log_exception

UNMODIFIED_STUB_REASON = "an untouched stub"


def find_files_by_path(files: list[TreeEntry], chosen_path: str) -> list[TreeEntry]:
    """Return those of `files` whose path equals `chosen_path`, or else ends with it."""
    path = chosen_path.replace("\\", "/").removeprefix("./")
    return [file for file in files if file.path == path] or [
        file for file in files if file.path.endswith(f"/{path}") or file.name == path
    ]


class SolutionMatcher:
    """Matches files to exercises by exact name, then by similar name, then by their definitions."""

    def __init__(self, reader: SubmissionReader) -> None:
        self._reader = reader
        self._expected = reader.expected
        self.files_by_stub: dict[str, list[TreeEntry]] = {}  # by the module they are named after
        self.other_code_files: list[TreeEntry] = []
        self._text_files: list[TreeEntry] = []
        for file in reader.files:
            if self._expected.is_package_module(file.parent_path + file.name):
                continue
            if module := self._expected.find_stub_module(file.name):
                self.files_by_stub.setdefault(module, []).append(file)
            elif is_test_or_configuration(file.name):
                continue
            elif is_python_code(file.name):
                self.other_code_files.append(file)
            elif file.name.lower().endswith(".txt") or "." not in file.name:
                self._text_files.append(file)

    def select_solutions(self, chosen_paths: Mapping[str, str]) -> None:
        """Select each exercise's file. `chosen_paths` has the teacher's overrides, by exercise."""
        for exercise in self._expected.exercises:
            try:
                file = (
                    self._find_chosen_file(exercise, chosen_paths[exercise])
                    if exercise in chosen_paths
                    else self._find_solution(exercise)
                )
                if file:
                    self._reader.select_file(file, to_filename(exercise))
            except SubmissionFileError as error:
                self._reader.withhold_score(exercise, error)

    def find_named_file(self, module: str) -> TreeEntry | None:
        """Return the file named after `module`, preferring an attempt to an unmodified stub."""
        files = self.files_by_stub.get(module, [])
        if len(files) < 2:
            return files[0] if files else None
        attempts = [file for file in files if self.is_attempted(file, module)]
        self._reader.ignore_reasons |= dict.fromkeys({*files} - {*attempts}, UNMODIFIED_STUB_REASON)
        # A notebook that only calls the module is not a candidate.
        implementations = [
            file
            for file in attempts
            if file.name == to_filename(module) or self._compute_defined_fraction(file, module)
        ]
        candidates = implementations or attempts or files[:1]
        return self._reader.resolve_duplicates(candidates, to_filename(module))

    def is_attempted(self, file: TreeEntry, module: str) -> bool:
        if module in self._expected.stub_texts:
            return self._reader.read_text(file) not in ((), self._expected.stub_texts[module])
        return not is_unattempted(self._reader.read_file(file), self._expected.stubs[module])

    def _find_solution(self, exercise: str) -> TreeEntry | None:
        named_file = self.find_named_file(exercise)
        if not self.other_code_files and not self._text_files:
            return named_file
        similar_files = self._find_similar_files(exercise)
        has_alternatives = similar_files or self.other_code_files
        if named_file and (not has_alternatives or self.is_attempted(named_file, exercise)):
            self._report_similar_files(named_file, similar_files, exercise)
            return named_file
        if candidates := similar_files or self._find_files_by_definitions(exercise):
            if named_file:
                self._reader.ignore_reasons[named_file] = UNMODIFIED_STUB_REASON
            return self._reader.resolve_duplicates(candidates, to_filename(exercise))
        return named_file

    def _find_similar_files(self, exercise: str) -> list[TreeEntry]:
        return [
            file
            for file in (*self.other_code_files, *self._text_files)
            if is_similar_name(file.name, exercise) and self._can_be_solution(file, exercise)
        ]

    def _can_be_solution(self, file: TreeEntry, exercise: str) -> bool:
        if not self._expected.defined_names[exercise]:
            return is_python_code(file.name) and self.is_attempted(file, exercise)
        try:
            defined_fraction = self._compute_defined_fraction(file, exercise)
        except UnreadableFileError:
            log_exception(f"read {file.path!r}")
            return is_python_code(file.name)  # The error is reported if this file is selected.
        return defined_fraction > 0 and self.is_attempted(file, exercise)

    def _find_files_by_definitions(self, exercise: str) -> list[TreeEntry]:
        return [
            file
            for file in self.other_code_files
            if self._compute_defined_fraction(file, exercise) > 0.5
            and self.is_attempted(file, exercise)
        ]

    def _compute_defined_fraction(self, file: TreeEntry, module: str) -> float:
        """Return the fraction of the stub's functions and classes that `file` defines."""
        expected_names = self._expected.defined_names.get(module)
        if not expected_names:
            return 0
        actual_names = find_defined_names(self._reader.read_file(file))
        return len(expected_names & actual_names) / len(expected_names)

    def _report_similar_files(
        self, named_file: TreeEntry, similar_files: list[TreeEntry], exercise: str
    ) -> None:
        """Add a note for each of `similar_files` that is not a copy of `named_file`."""
        for file in similar_files:
            try:
                self._reader.resolve_duplicates([named_file, file], to_filename(exercise))
            except SubmissionFileError:
                message = f"{named_file.path} was graded, for its name, and not {file.path}."
                self._reader.ignore_reasons[file] = f"{named_file.path} has the right name"
                self._reader.result.notes.append(message)
                self._reader.add_attention("check", message)

    def _find_chosen_file(self, exercise: str, chosen_path: str) -> TreeEntry:
        reader = self._reader
        if not (candidates := find_files_by_path(reader.files, chosen_path)):
            reason = "is named in adjustments.csv, but is not in the hand-in"
            raise UnreadableFileError(chosen_path, reason)
        named_files = self.files_by_stub.get(exercise, [])
        reader.ignore_reasons |= dict.fromkeys(named_files, "not the one chosen")
        chosen_file = reader.resolve_duplicates(candidates, to_filename(exercise))
        reader.result.notes.append(f"Your teacher chose {chosen_file.path} for {exercise}.")
        return chosen_file
