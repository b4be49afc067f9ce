"""Keeps a program's runs under the hidden suite, so that feedback need not repeat them."""

import os

from grader.feedback.programs.model import ProgramInput
from grader.runner.outcome import TestOutcome
from grader.runner.pytest_driver import CollectedTest
from grader.runner.suite_run import SuiteObserver
from grader.runner.workspace import get_workspace
from grader.sandbox.supervisor.api import ProgramRun

_MAX_RUN_COUNT = 100


class GradedRuns(SuiteObserver):
    """The runs of `filename` in tests that passed. They are never shown."""

    def __init__(self, filename: str) -> None:
        self._filename = filename
        self.runs: dict[ProgramInput, ProgramRun] = {}

    def on_test_end(self, test: CollectedTest, outcome: TestOutcome) -> None:
        if not (outcome.started_program and outcome.status == "passed"):
            return
        for run in get_workspace().session.program_runs:
            request = run.request
            is_solution = os.path.basename(request.target) == self._filename
            if is_solution and len(self.runs) < _MAX_RUN_COUNT:
                stdin = run.stdin.decode(errors="surrogateescape")
                self.runs[ProgramInput(request.arguments, stdin)] = run
