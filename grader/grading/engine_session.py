"""Starts an Engine on first use, and tests its confinement before it runs student code."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from grader.course.model import Course
from grader.engine.dependencies import ALL_EXERCISES, Dependencies
from grader.engine.engine import Confinement, ConfinementError, Engine, can_fork
from grader.engine.tasks import RecordRuntimeTask

if TYPE_CHECKING:
    from grader.feedback.client import GradeRequest
    from grader.results.models import ExerciseResult

Label = TypeVar("Label")


class EngineSession(ExitStack):
    """A context manager. This module has few imports, so that the Engine can start early."""

    def __init__(
        self, course: Course, confinement: Confinement, job_count: int, hidden_paths: Iterable[Path]
    ) -> None:
        super().__init__()
        self.course = course
        self.confinement: Confinement = confinement
        self._job_count = job_count
        self._hidden_paths = tuple(hidden_paths)

    @cached_property
    def _engine(self) -> Engine:
        if self.confinement != "none" and not can_fork():
            raise ConfinementError("confinement requires Linux")
        return self.enter_context(
            Engine(
                self.course,
                self.confinement,
                self._job_count,
                self._hidden_paths,
                record_dependencies=True,
            )
        )

    def start(self) -> Engine:
        """Return the Engine without waiting for its processes to finish starting."""
        return self._engine

    def prepare_exercises(self, names: Iterable[str]) -> None:
        """Run the confinement self-test and the named references. Raises ConfinementError."""
        from grader.feedback.client import prepare_feedback

        if self.confinement != "none" and (
            violations := self._engine.find_confinement_violations()
        ):
            raise ConfinementError(f"in the self-test, such code could {', '.join(violations[:3])}")
        exercises = [self.course.exercises[name] for name in names]
        problems = self._engine.prepare_exercises(exercises, [RecordRuntimeTask()])
        prepare_feedback(self._engine, [e for e in exercises if not problems[e.name]])

    def get_dependencies(self, names: Iterable[str]) -> tuple[Dependencies, ...]:
        """Return the dependency sets recorded so far for the named exercises."""
        recorded = self._engine.dependencies
        return tuple(recorded[scope] for scope in (ALL_EXERCISES, *names) if scope in recorded)

    def grade_submissions(
        self, requests: Iterable["GradeRequest[Label]"]
    ) -> Iterator[tuple[Label, dict[str, "ExerciseResult"]]]:
        """Yield each request's label and results, as it finishes. Prepare its exercises first."""
        from grader.feedback.client import grade_submissions

        return grade_submissions(self._engine, requests)
