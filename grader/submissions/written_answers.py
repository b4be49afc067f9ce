"""Compares answers to exercises with a rubric, in which comments and Markdown count too."""

from codecs import BOM_UTF8

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.util.notebooks.conversion import NOTEBOOK_SUFFIX
from grader.util.notebooks.document import read_cells

Text = tuple[bytes, ...]


def extract_text(content: bytes, is_notebook: bool) -> Text:
    """Return the words of a source file, or of a notebook's cells. Raises NotebookError."""
    if is_notebook:
        sources = (cell.text for cell in read_cells(content))
        content = " ".join(sources).encode("utf-8", "surrogatepass")
    return tuple(content.removeprefix(BOM_UTF8).split())


def read_stub_texts(course: Course, assignment: Assignment) -> dict[str, Text]:
    """Return the text of the stub of each exercise that has a rubric, by name."""
    exercises = (course.exercises[name] for name in assignment.exercises)
    return {
        exercise.name: extract_text(
            exercise.stub_path.read_bytes(), exercise.stub_path.suffix == NOTEBOOK_SUFFIX
        )
        for exercise in exercises
        if exercise.rubric
    }
