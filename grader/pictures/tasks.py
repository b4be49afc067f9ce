"""Draws an exercise's picture with a student's code: the task, and the command's side of it."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from grader.course.exercise import Exercise
from grader.course.files import find_data_files
from grader.engine.engine import Engine
from grader.engine.tasks import Task
from grader.pictures.figures import Figure
from grader.util.errors import UserError
from grader.util.source import find_functions, parse_source

Resolution = tuple[int, int]  # the columns and rows at which regions are sampled


class DrawingFailure(msgspec.Struct):
    message: str
    file: str = ""  # the student's file that caused it, if any
    is_unimplemented: bool = False


class Drawing(msgspec.Struct):
    """One of the two fields is set."""

    figure: Figure | None = None
    failure: DrawingFailure | None = None


@dataclass(frozen=True)
class DrawFiguresTask(Task[list[Drawing]]):
    files: dict[str, bytes]
    picture_source: bytes
    function_names: list[str]
    resolution: Resolution

    def get_sources(self) -> Iterable[bytes]:
        return [self.picture_source, *self.files.values()]


def draw_picture(
    engine: Engine, exercise: Exercise, resolution: Resolution
) -> list[tuple[str, Drawing]]:
    """Return each figure with its title. One that fails does not prevent the others."""
    source = exercise.picture_path.read_bytes()
    titles = _find_figure_titles(exercise, source)
    data_files = find_data_files(exercise.stub_path.parent)
    files = {name: path.read_bytes() for name, path in data_files.items()}
    files |= engine.course.read_student_code()
    drawings = engine.run_task(DrawFiguresTask(exercise.name, files, source, [*titles], resolution))
    return [*zip(titles.values(), drawings, strict=True)]


def _find_figure_titles(exercise: Exercise, source: bytes) -> dict[str, str]:
    """Return the title of each `draw_` function, by function name."""
    path = exercise.picture_path
    try:
        functions = find_functions(parse_source(source))
    except SyntaxError as error:
        raise UserError(f"does not parse ({error.msg}).", path, error.lineno) from None
    titles = {
        name: " ".join((ast.get_docstring(function) or exercise.title).split())
        for name, function in functions.items()
        if name.startswith("draw_")
    }
    if not titles:
        raise UserError("has no function whose name starts with draw_.", path)
    return titles
