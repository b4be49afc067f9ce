"""Runs one figure of a picture file, inside the guest.

A guest can read neither this package nor the course. So this file is sent as one of the student's
files, and `figures`, `calls` and the picture file are sent as source.
"""

import dataclasses
import json
import os
import sys
import traceback
from types import ModuleType

PICTURE_MODULE = "<picture>"


def draw_figure(
    sources: list[tuple[str, bytes]], function_name: str, resolution: tuple[int, int]
) -> str:
    """Return a Drawing as JSON. `sources` are (module name, source), with the picture last."""
    try:
        figure = getattr(_install_modules(sources), function_name)()
        for plot in figure.plots:
            plot.sample_regions(*resolution)
        return json.dumps({"figure": dataclasses.asdict(figure)}, allow_nan=False)
    except BaseException as error:
        return json.dumps({"failure": _describe_failure(error)})


def _install_modules(sources: list[tuple[str, bytes]]) -> ModuleType:
    """Execute each source as a module in `sys.modules`, and return the last module."""
    for name, source in sources:
        module = sys.modules[name] = ModuleType(name)
        exec(compile(source, name, "exec", dont_inherit=True), vars(module))
    return module


def _describe_failure(error: BaseException) -> dict[str, object]:
    """Return the fields of a DrawingFailure."""
    calls_module = sys.modules.get("grader.pictures.calls")
    if isinstance(error, getattr(calls_module, "UnusableFunctionError", ())):
        return {"message": str(error), "file": f"{vars(error)['module_name']}.py"}
    frames = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    summary = f"{type(error).__name__}: {error}".rstrip(".: ")
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno or 0, ""))
        summary = f"{type(error).__name__}: {error.msg}"
    for path, line, function_name in reversed(frames):
        directory, filename = os.path.split(path)
        is_student_file = directory == os.path.dirname(__file__) and path != __file__
        if is_student_file:
            if isinstance(error, NotImplementedError):
                message = f"{function_name} in {filename} is not written yet."
                return {"message": message, "file": filename, "is_unimplemented": True}
            return {"message": f"{filename}, line {line}: {summary}.", "file": filename}
    lines = [line for path, line, _ in frames if path == PICTURE_MODULE]
    location = f", at line {lines[-1]} of the picture's file" if lines else ""
    return {"message": f"Your code's answers could not be drawn ({summary}{location})."}
