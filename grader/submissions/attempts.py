"""Detects files that a student uploaded in an earlier attempt and not in the graded one."""

from grader.course.layout import to_filename
from grader.results.records import AttentionItem
from grader.submissions.expected_files import ExpectedFiles
from grader.submissions.file_tree import TreeEntry
from grader.submissions.filenames import get_sheet_path
from grader.submissions.models import SubmissionFiles
from grader.submissions.source_analysis import is_unattempted
from grader.submissions.written_answers import extract_text
from grader.util.source import find_imports
from grader.util.text import truncate_text


def find_omitted_files(
    latest: SubmissionFiles,
    earlier: SubmissionFiles,
    earlier_files: list[TreeEntry],
    expected: ExpectedFiles,
) -> list[AttentionItem]:
    """Report what `latest` omits. `earlier` and `earlier_files` cover all earlier attempts."""
    solutions = [
        f"{exercise} "
        f"({earlier.problems.get(exercise) or earlier.source_paths[to_filename(exercise)]})"
        for exercise in expected.exercises
        if not has_solution(latest, exercise, expected)
        and has_solution(earlier, exercise, expected)
    ]
    sheets = [
        f"{quiz} ({earlier.sheet_problems.get(quiz) or earlier.source_paths[get_sheet_path(quiz)]})"
        for quiz in sorted({*earlier.sheets, *earlier.sheet_problems})
        if quiz not in latest.sheets and quiz not in latest.sheet_problems
    ]
    dependencies = _find_omitted_dependencies(latest, earlier_files, expected)
    omissions_with_advice = (
        (solutions, "name its path in adjustments.csv, under 'file'"),
        (sheets + dependencies, "copy it to the latest attempt"),
    )
    return [
        AttentionItem(
            "check",
            "The latest attempt was graded, and lacks what an earlier one has: "
            f"{truncate_text('; '.join(omissions), 2000)}. To count a file, {advice}.",
        )
        for omissions, advice in omissions_with_advice
        if omissions
    ]


def has_solution(attempt: SubmissionFiles, exercise: str, expected: ExpectedFiles) -> bool:
    """Return whether `attempt` has a solution, which may be ambiguous or unreadable."""
    source = attempt.files.get(to_filename(exercise), b"")
    if source and exercise in expected.stub_texts:
        notebook = attempt.notebooks.get(to_filename(exercise))
        return extract_text(notebook or source, bool(notebook)) != expected.stub_texts[exercise]
    return exercise in attempt.problems or not is_unattempted(source, expected.stubs[exercise])


def _find_omitted_dependencies(
    latest: SubmissionFiles, earlier_files: list[TreeEntry], expected: ExpectedFiles
) -> list[str]:
    """Return the paths of the `earlier_files` that `latest` refers to and does not include."""
    sources = [source for name, source in latest.files.items() if name.endswith(".py")]
    imported_modules = {module for source in sources for module in find_imports(source)}
    imported_filenames = set(map(to_filename, imported_modules - {*expected.exercises}))
    available_filenames = {
        path.rpartition("/")[2] for path in (*latest.files, *expected.course_data_filenames)
    }

    def is_referenced(filename: str) -> bool:
        if filename.endswith(".py"):
            return filename in imported_filenames
        return any(filename.encode() in source for source in sources)

    return [
        file.path
        for file in earlier_files
        if file.name not in available_filenames and is_referenced(file.name)
    ]
