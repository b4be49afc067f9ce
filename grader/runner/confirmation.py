"""Checks outcomes that the process boundary may have changed, against a same-process run.

| Across the boundary | In one process | Result                                          |
|---------------------|----------------|-------------------------------------------------|
| passes              | passes         | passed                                          |
| either              | fails          | failed                                          |
| fails               | passes         | disputed, unless a guard caused the failure     |

Likewise, partial credit that is lower in one process counts, and higher credit is disputed.
A failure in one process proves nothing if the reference fails there too, say for lack of a file.
A pass across the boundary then stands. A failure is disputed if a library's object or state was
involved, since their proxies are the least faithful.
"""

import hashlib
import pickle
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from grader.course.layout import SOLUTIONS_DIRECTORY
from grader.results.failures import FailureReason
from grader.runner.context import WorkerContext
from grader.runner.outcome import TestOutcome
from grader.runner.same_process import SameProcessRun
from grader.runner.suite_run import SuiteRun
from grader.runner.test_id import TestId
from grader.sandbox.supervisor.api import BoundaryUse
from grader.util.files import write_atomically

_NOT_RUN = TestOutcome("skipped")
_FATAL_STATUSES = ("timeout", "memory", "crashed")
_MISSING_REASONS = (
    FailureReason.MISSING_NAME,
    FailureReason.MISSING_FILE,
    FailureReason.UNLOADABLE_FILE,
)


class Dispute(Enum):
    """Why a test's outcome cannot count."""

    PASSES_IN_ONE_PROCESS = auto()
    CANNOT_RUN_IN_ONE_PROCESS = auto()
    SHADOWED_HELPER = auto()


class _ReferenceRun(NamedTuple):
    """How the reference's tests end in one process."""

    passed_ids: frozenset[TestId]
    deferred_ids: frozenset[TestId]  # These never have a second run.


def confirm_outcomes(
    context: WorkerContext, run: SuiteRun, outcomes: dict[TestId, TestOutcome]
) -> dict[TestId, Dispute]:
    """Fail the tests in `outcomes` that fail in one process. Return the disputed tests."""
    if isinstance(run, SameProcessRun) or run.load_failure:
        return {}
    unconfirmed = [key for key, outcome in outcomes.items() if _needs_confirmation(run, outcome)]
    is_uncollected = bool(run.collection_errors) and run.session.boundary_use > BoundaryUse.DATA
    if is_uncollected:
        unconfirmed += [key for key in run.baseline.tests if key.file in run.collection_errors]
    if not unconfirmed:
        return {}
    if _find_shadowed_helpers(run):
        return {} if run.suite.is_public else dict.fromkeys(unconfirmed, Dispute.SHADOWED_HELPER)
    reruns = _run_in_one_process(run, outcomes, unconfirmed)
    failed = [
        key
        for key in unconfirmed
        if key not in outcomes or (outcomes[key].has_failed and not outcomes[key].ended_at_guard)
    ]
    disputes = {
        key: Dispute.PASSES_IN_ONE_PROCESS
        for key in failed
        if reruns.get(key, _NOT_RUN).credit > outcomes.get(key, _NOT_RUN).credit
    }
    if disputes or run.suite.is_public:  # A handout has no reference to validate with.
        return disputes
    overcredited = [
        key
        for key in unconfirmed
        if key in outcomes and reruns.get(key, _NOT_RUN).status == "failed"
        if outcomes[key].status == "passed" or reruns[key].credit < outcomes[key].credit
    ]
    unexplained = [
        key
        for key in failed
        if (test := run.baseline.tests.get(key)) and test.is_scored and test.weight
        if _involves_library(run, run.session.boundary_use)
        if not _is_same_solution_error(outcomes.get(key, _NOT_RUN), reruns.get(key, _NOT_RUN))
    ]
    if not (overcredited or unexplained):
        return {}
    run.session.close()
    reference = _load_reference_run(context)
    outcomes.update((key, reruns[key]) for key in overcredited if key in reference.passed_ids)
    # Where the reference passes, it was the solution that failed or ended the second run.
    runnable_ids = reference.passed_ids | reference.deferred_ids
    return {
        key: Dispute.CANNOT_RUN_IN_ONE_PROCESS for key in unexplained if key not in runnable_ids
    }


def _is_same_solution_error(outcome: TestOutcome, rerun: TestOutcome) -> bool:
    """Return whether one line of the solution raised the same exception in both runs."""
    is_same = (outcome.failure, outcome.location) == (rerun.failure, rerun.location)
    return is_same and outcome.failure.reason == FailureReason.EXCEPTION


def _find_shadowed_helpers(run: SuiteRun) -> list[str]:
    """Return the suite's modules that a student's module would replace in one process."""
    modules = run.suite.read_sources_for_guest().keys() - run.suite.data_files
    return sorted(modules & run.session.files.keys())


def _involves_library(run: SuiteRun, boundary_use: BoundaryUse) -> bool:
    return boundary_use == BoundaryUse.LIBRARY or run.suite.features.changes_library_state


def _needs_confirmation(run: SuiteRun, outcome: TestOutcome) -> bool:
    if outcome.status == "skipped" or outcome.is_comparison:
        return False
    if outcome.started_program:  # A suite inside a guest cannot start one.
        return False
    if outcome.failure.reason in _MISSING_REASONS:
        return False
    if _involves_library(run, outcome.boundary_use):
        return True
    if outcome.used_guard:  # An operator that the supervisor refused may have caused the pass.
        return not (outcome.has_failed and outcome.ended_at_guard)
    return outcome.has_failed and outcome.boundary_use == BoundaryUse.OBJECTS


def _run_in_one_process(
    run: SuiteRun, outcomes: dict[TestId, TestOutcome], test_ids: list[TestId]
) -> dict[TestId, TestOutcome]:
    """Return the outcomes of `test_ids` in one process. A test that could not run is left out.

    Earlier tests run too, since later ones may depend on them, unless they killed their guest.
    """
    suite, session = run.suite, run.session
    ordered_ids = [*{**run.baseline.tests, **outcomes}]
    last_index = max(map(ordered_ids.index, test_ids))
    omitted = {
        key: _NOT_RUN
        for index, key in enumerate(ordered_ids)
        if index > last_index
        or (key not in test_ids and outcomes.get(key, _NOT_RUN).status in _FATAL_STATUSES)
    }
    same_process = SameProcessRun(suite, session, run.private_directory, run.baseline)
    reruns = dict(omitted)
    same_process.run_in_guest(reruns)
    return {key: outcome for key, outcome in reruns.items() if key not in omitted}


def _load_reference_run(context: WorkerContext) -> _ReferenceRun:
    """Run the whole suite with the reference, unless an earlier worker of this job has."""
    with context.create_session(context.read_reference_files()) as session:
        key = repr((context.exercise.name, sorted(session.files.items())))
        # No guest can read or write in the backend's own directory.
        path = Path(context.backend.directory, hashlib.sha256(key.encode()).hexdigest())
        if path.is_file():
            return _ReferenceRun(*pickle.loads(path.read_bytes()))
        suite, directory = context.hidden_suite, context.private_directory
        run = SameProcessRun(suite, session, directory, context.baseline)
        outcomes: dict[TestId, TestOutcome] = {}
        run.run_in_guest(outcomes)
    passed_ids = frozenset(key for key, outcome in outcomes.items() if outcome.status == "passed")
    reference = _ReferenceRun(passed_ids, frozenset(run.deferred_ids))
    if not any(outcome.status in _FATAL_STATUSES for outcome in outcomes.values()):
        write_atomically(path, pickle.dumps(tuple(reference)))
    return reference


def describe_dispute(
    run: SuiteRun, outcomes: dict[TestId, TestOutcome], disputes: dict[TestId, Dispute]
) -> str:
    """Return the message for the teacher about `disputes`, which are all of one kind."""
    [kind] = {*disputes.values()}
    if kind is Dispute.SHADOWED_HELPER:
        return (
            f"The outcomes cannot be confirmed, because both the solution and the suite have "
            f"{', '.join(_find_shadowed_helpers(run))}. Rename the suite's file, and grade again."
        )
    directory = f"{SOLUTIONS_DIRECTORY}/{run.suite.exercise.name}"
    if kind is Dispute.PASSES_IN_ONE_PROCESS:
        finding = "but passes with the suite and the solution in one process"
        repair = (
            "A solution could forge that pass, so it earns nothing by itself. Read the solution "
            "and give its score in adjustments.csv, or set `isolation: same_process` in "
            f"{directory}/exercise.yaml."
        )
    else:
        finding = "which the process boundary may have caused"
        repair = (
            "That cannot be confirmed, because even the reference does not pass with the suite in "
            "its confined process. Move the files and helpers that the suite reads to "
            f"{directory}, and grade again, or read the solution and give its score in "
            "adjustments.csv."
        )
    lines = []
    for key in disputes:
        outcome = outcomes.get(key) or run.collection_errors[key.file]
        name = run.baseline.tests[key].name if key in run.baseline.tests else key.function
        cause = outcome.detail or (outcome.error and f"led to {type(outcome.error).__name__}")
        suffix = f" (it {cause})" if cause else ""
        lines.append(f"{name} fails with the solution in its own process{suffix}, {finding}.")
    return "\n".join([*lines, repair])
