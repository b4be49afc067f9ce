"""The tasks that grade or check a solution with feedback, and that prepare practice data."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from grader.engine.tasks import Task, TaskFailure
from grader.results.models import CheckResult, ExerciseResult


@dataclass(frozen=True)
class _SolutionTask:
    files: dict[str, bytes]

    def get_sources(self) -> Iterable[bytes]:
        return self.files.values()


@dataclass(frozen=True)
class GradeTask(_SolutionTask, Task[ExerciseResult]):
    """Grades one exercise of one submission. The exercise must be prepared."""

    with_feedback: bool = True

    def get_fallback(self) -> Self | None:
        """A failure in the search for feedback must not cost the score."""
        return replace(self, with_feedback=False) if self.with_feedback else None


@dataclass(frozen=True)
class CheckTask(_SolutionTask, Task[CheckResult]):
    """Runs `grader check` on one exercise."""

    support_modules: dict[str, bytes]  # the teacher's versions, which may use forbidden code
    runs_hidden_tests: bool  # if true, the exercise must be prepared
    always_runs_public_checks: bool  # even if the hidden tests' feedback explains a failure
    with_feedback: bool = True

    def get_fallback(self) -> Self | None:
        return replace(self, with_feedback=False) if self.with_feedback else None


@dataclass(frozen=True)
class BuildPracticeTask(Task[bytes]):
    """Returns practice data as a pickle, so that the command need not import NumPy."""

    sources: list[bytes]  # the reference and the known mistakes

    def get_sources(self) -> Iterable[bytes]:
        return self.sources


@dataclass(frozen=True)
class ExportPracticeTask(BuildPracticeTask):
    """Returns the content of a handout's practice file."""


@dataclass(frozen=True)
class StorePracticeTask(Task[None]):
    pickled_practice: bytes | TaskFailure

    updates_context = True
