"""Verifying an exercise that has a rubric and no hidden tests. Nothing of it is run."""

from pathlib import Path

from grader.course.exercise import Exercise
from grader.course.layout import EXERCISES_DIRECTORY
from grader.util.notebooks.conversion import NOTEBOOK_SUFFIX
from grader.util.notebooks.document import read_cells
from grader.util.notebooks.errors import NotebookError


def find_rubric_only_problems(exercise: Exercise) -> list[str]:
    """Return why the stub must not be released. A model answer is optional."""
    stub_name = f"{EXERCISES_DIRECTORY}/{exercise.stub_path.name}"
    try:
        stub_words = _read_words(exercise.stub_path)
        has_reference = exercise.reference_path.is_file()
        if has_reference and stub_words == _read_words(exercise.reference_path):
            return [f"the stub is the model answer. Take the answer out of {stub_name}."]
    except NotebookError as error:
        return [f"{stub_name}, or its model answer, {error}."]
    return []


def _read_words(path: Path) -> list[bytes]:
    content = path.read_bytes()
    if path.suffix == NOTEBOOK_SUFFIX:
        content = "\n".join(cell.text for cell in read_cells(content)).encode(errors="replace")
    return content.split()
