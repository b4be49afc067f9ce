"""Mutation testing: finds small changes to a reference that its suite does not detect."""

from typing import NamedTuple

from grader.course.exercise import Exercise
from grader.engine.engine import Engine
from grader.engine.tasks import unwrap_result
from grader.util.progress import ProgressCallback, ignore_progress, track_progress
from grader.verification.mutants import generate_mutants
from grader.verification.tasks import AnalyzeSurvivorTask, DrawProbesTask, RunMutantTask, Survivor


class MutationReport(NamedTuple):
    mutant_count: int
    missed: list[Survivor]  # shown to behave differently from the reference
    unproven: list[Survivor]  # possibly equivalent to the reference


def run_mutation_tests(
    engine: Engine, exercise: Exercise, report_progress: ProgressCallback = ignore_progress
) -> MutationReport:
    """The exercise must be prepared, and its reference must pass."""
    name = exercise.name
    mutants = generate_mutants(exercise.read_reference())
    runs = engine.run_tasks((mutant, RunMutantTask(name, mutant.source)) for mutant in mutants)
    runs = track_progress(runs, f"Mutating {name}", len(mutants), report_progress)
    # A mutant that crashes the worker gives a TaskFailure, and counts as detected.
    passing = [mutant for mutant, has_passed in runs if has_passed is True]
    probes = engine.run_task(DrawProbesTask(name)) if passing else b""
    results = engine.run_tasks((m, AnalyzeSurvivorTask(name, m, probes)) for m in passing)
    analyses = dict(track_progress(results, f"Analyzing {name}", len(passing), report_progress))
    survivors = [unwrap_result(analyses[mutant]) for mutant in mutants if mutant in analyses]
    return MutationReport(
        len(mutants),
        missed=[s for s in survivors if s.example or s.is_unreached],
        unproven=[s for s in survivors if not (s.example or s.is_unreached)],
    )
