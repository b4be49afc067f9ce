"""The base class of all tasks, and the tasks that prepare an exercise.

`grader.worker.dispatch` maps each task class to the function that handles it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

from grader.engine.dependencies import ALL_EXERCISES
from grader.util.errors import InternalError

Result = TypeVar("Result", covariant=True)
Value = TypeVar("Value")


@dataclass(frozen=True)
class Task(Generic[Result]):
    """Work on one exercise, whose handler returns a `Result`."""

    exercise_name: str

    # If true, the exercise's server runs the task itself, and later workers inherit its changes.
    # Such a task must not start a guest.
    updates_context: ClassVar[bool] = False
    # Whether the exercise's results depend on the files that this task reads.
    affects_results: ClassVar[bool] = True

    def get_sources(self) -> Iterable[bytes] | None:
        """Return the code that the guest will run, so that its libraries can be preloaded.

        None stands for the reference.
        """
        return None

    def get_fallback(self) -> Self | None:
        """Return the task to run instead if this one fails."""
        return None


class TaskFailure(NamedTuple):
    """Stands in for a task's result after an error in the grader or in the suite."""

    reason: str


def unwrap_result(result: Value | TaskFailure) -> Value:
    """Return `result`, or raise InternalError if the task failed."""
    if isinstance(result, TaskFailure):
        raise InternalError(result.reason)
    return result


@dataclass(frozen=True)
class SelfTestTask(Task[list[str]]):
    """Lists the forbidden actions that a guest can perform on this machine."""

    exercise_name: str = ALL_EXERCISES

    affects_results = False


@dataclass(frozen=True)
class RecordRuntimeTask(Task[None]):
    """Records the dependencies of every result: loaded modules, and all that a guest may read."""

    exercise_name: str = ALL_EXERCISES


@dataclass(frozen=True)
class CollectSuiteTask(Task[None]):
    """Collects a suite once, for all of the exercise's later workers."""

    is_public: bool = False

    updates_context = True


class PickledBaseline(NamedTuple):
    """Pickled, so that the command need not import the runner or NumPy to pass it on."""

    data: bytes
    problems: tuple[str, ...]


@dataclass(frozen=True)
class ComputeBaselineTask(Task[PickledBaseline]):
    """Runs the reference through the hidden suite."""


@dataclass(frozen=True)
class StoreBaselineTask(Task[None]):
    baseline: PickledBaseline | TaskFailure

    updates_context = True
