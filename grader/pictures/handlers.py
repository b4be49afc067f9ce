"""The handler of DrawFiguresTask, which runs a picture file in a guest."""

from importlib import resources

import msgspec

from grader.course.exercise import Exercise
from grader.course.layout import to_filename
from grader.pictures.picture_runner import PICTURE_MODULE
from grader.pictures.tasks import DrawFiguresTask, Drawing, DrawingFailure
from grader.results.messages import format_source_location
from grader.runner.context import WorkerContext
from grader.sandbox.supervisor.api import LoadFailure, SandboxFailure, SandboxSession, TimeLimits
from grader.util.log import log_and_suppress

_RUNNER_MODULE = "_levelcheck_picture_runner"
_PUBLIC_MODULES = ("figures", "calls")
_MIN_TIME_FACTOR = 3.0
_TIME_FACTOR_PER_SAMPLE = 0.002


def draw_figures(task: DrawFiguresTask, context: WorkerContext) -> list[Drawing]:
    files = {**task.files, to_filename(_RUNNER_MODULE): _read_module_source("picture_runner")}
    with context.create_session(files) as session:
        return [_draw_figure(session, context.exercise, task, name) for name in task.function_names]


def _read_module_source(name: str) -> bytes:
    return (resources.files(__package__) / to_filename(name)).read_bytes()


def _draw_figure(
    session: SandboxSession, exercise: Exercise, task: DrawFiguresTask, function_name: str
) -> Drawing:
    sources = [(f"{__package__}.{name}", _read_module_source(name)) for name in _PUBLIC_MODULES]
    sources.append((PICTURE_MODULE, task.picture_source))
    load_limits = TimeLimits.from_cpu_seconds(exercise.cpu_seconds)
    columns, rows = task.resolution
    time_factor = max(_MIN_TIME_FACTOR, _TIME_FACTOR_PER_SAMPLE * columns * rows)
    session.start_process(exercise.memory_mb)
    try:
        session.start_timer(load_limits)
        # Loading it here skips demo code that hangs. The runner reports any other load error.
        with log_and_suppress(LoadFailure, action=f"load {exercise.filename}"):
            session.load_module(exercise.name)
        if session.record.failure:
            raise session.record.failure
        session.start_timer(load_limits._replace(cpu_seconds=exercise.cpu_seconds * time_factor))
        draw_figure = session.load_module(_RUNNER_MODULE, ("draw_figure",))["draw_figure"]
        reply = draw_figure(sources, function_name, task.resolution)
        return msgspec.json.decode(reply, type=Drawing)
    except (SandboxFailure, LoadFailure) as failure:
        file, line = failure.location
        if file in ("", to_filename(_RUNNER_MODULE)):
            return Drawing(failure=DrawingFailure(f"Your code {failure.message}."))
        message = (
            f"{format_source_location(session.files, file, line)}: your code {failure.message}."
        )
        return Drawing(failure=DrawingFailure(message, file))
    except (msgspec.DecodeError, RecursionError) as error:
        return Drawing(failure=DrawingFailure(f"Your code's answers could not be drawn ({error})."))
