"""Adds to a result what is particular to notebooks: cell locations, and cells that did not run."""

from grader.results.models import ExerciseResult
from grader.sandbox.supervisor.api import SandboxSession
from grader.util.notebooks.source_map import find_invalid_cells, find_origin, is_converted
from grader.util.source import find_dependencies

_MAX_NOTE_COUNT = 10


def add_notebook_details(result: ExerciseResult, session: SandboxSession, filename: str) -> None:
    """`filename` is the solution's. Files that are not converted notebooks add nothing."""
    files = session.files
    if not any(map(is_converted, files.values())):
        return
    for test in result.tests:
        test.origin = find_origin(files.get(test.file, b""), test.line)
    messages = {
        (file, line): f"this cell has a syntax error ({message}), so none of it ran"
        for file in (filename, *find_dependencies(files, filename))
        for line, message in find_invalid_cells(files[file]).items()
    }
    for (file, line), reason in sorted(session.skipped_statements.items()):
        if is_converted(files.get(file, b"")):
            messages.setdefault((file, line), f"this statement {reason}, and was passed over")
    for (file, line), message in [*messages.items()][:_MAX_NOTE_COUNT]:
        result.notes.append(f"{find_origin(files[file], line) or file}: {message}.")
