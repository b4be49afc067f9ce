"""Handlers of the tasks in `grader.engine.tasks`: the self-test, collection and the baseline."""

import os
import pickle

from grader.engine.tasks import (
    CollectSuiteTask,
    ComputeBaselineTask,
    PickledBaseline,
    SelfTestTask,
    StoreBaselineTask,
    TaskFailure,
)
from grader.runner.baseline import Baseline
from grader.runner.baseline_recorder import compute_baseline
from grader.runner.context import WorkerContext
from grader.runner.watchdog import start_watchdog, stop_watchdog
from grader.sandbox.confinement.policy import can_fork
from grader.sandbox.supervisor.api import find_confinement_violations

_COLLECTION_TIMEOUT_SECONDS = 30


def run_self_test(_: SelfTestTask, context: WorkerContext) -> list[str]:
    exercises = context.course.exercises.values()
    secret_paths = [
        *(str(exercise.reference_path) for exercise in exercises),
        *(str(path) for exercise in exercises for path in exercise.find_hidden_tests()),
        f"/proc/{os.getpid()}/environ",
    ]
    return find_confinement_violations(context.backend, secret_paths)


def collect_suite(task: CollectSuiteTask, context: WorkerContext) -> None:
    exercise = context.exercise
    if task.is_public:
        suite = context.public_suite if exercise.checks_path.is_file() else None
    else:
        is_complete = exercise.reference_path.is_file() and exercise.find_hidden_tests()
        suite = context.hidden_suite if is_complete else None
    # Without fork, one run's changes to the collection would reach the next run.
    if suite and can_fork() and not suite.shared_collection:
        start_watchdog(None, _COLLECTION_TIMEOUT_SECONDS)
        try:
            suite.collect_shared()
        finally:
            stop_watchdog()


def compute_pickled_baseline(_: ComputeBaselineTask, context: WorkerContext) -> PickledBaseline:
    baseline = compute_baseline(context)
    return PickledBaseline(pickle.dumps(baseline), baseline.problems)


def store_baseline(task: StoreBaselineTask, context: WorkerContext) -> None:
    if isinstance(task.baseline, TaskFailure):
        context.baseline = Baseline({}, problems=(task.baseline.reason,))
    else:
        context.baseline = pickle.loads(task.baseline.data)
