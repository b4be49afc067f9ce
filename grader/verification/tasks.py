"""The tasks of verification, and their results."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from grader.engine.tasks import Task
from grader.results.models import Example
from grader.verification.mutants import Mutant


class SolutionResult(NamedTuple):
    """How one version of an exercise's file did in the hidden suite."""

    passed_tests: frozenset[str]
    failed_tests: frozenset[str]
    score: float
    has_full_score: bool
    invalid_reason: str  # why the run says nothing about the suite, such as a load failure


class CallShape(NamedTuple):
    """How a test calls a function, a method or a class."""

    function: str
    positional_count: int
    keywords: frozenset[str]


class RerunReport(NamedTuple):
    """What several runs of the reference showed."""

    scored_tests: list[str]
    flaky_tests: list[str]  # whose outcome differed between runs
    unseeded_tests: list[str]  # whose inputs differed between runs with the same seed
    called_functions: dict[str, frozenset[str]]  # by test name
    reads_source: bool
    call_shapes: frozenset[CallShape]


class Survivor(NamedTuple):
    """A mutant that passes the suite."""

    mutant: Mutant
    example: Example | None = None  # an input on which it differs from the reference
    is_unreached: bool = False  # whether no test executes its line


@dataclass(frozen=True)
class GradeSolutionTask(Task[SolutionResult]):
    """Grades `source` in place of the reference."""

    source: bytes

    def get_sources(self) -> Iterable[bytes]:
        return [self.source]


@dataclass(frozen=True)
class CheckReferenceTask(Task[list[str]]):
    """Lists the reference's problems with the public checks and with forbidden code."""


@dataclass(frozen=True)
class ListCalledFunctionsTask(Task[set[str]]):
    """Lists the functions that the hidden tests call directly."""


@dataclass(frozen=True)
class RerunReferenceTask(Task[RerunReport]):
    """Runs the reference twice with the graded seed, and with others if the suite seems random."""


@dataclass(frozen=True)
class RunMutantTask(Task[bool]):
    """Returns whether `source` passes the suite."""

    source: bytes


@dataclass(frozen=True)
class DrawProbesTask(Task[bytes]):
    """Returns inputs for AnalyzeSurvivorTask, pickled so that the command need not import NumPy."""


@dataclass(frozen=True)
class AnalyzeSurvivorTask(Task[Survivor]):
    mutant: Mutant
    pickled_probes: bytes
