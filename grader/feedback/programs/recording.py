"""Records the runs that a suite makes of the reference, and probes how it compares their output."""

import ast
import inspect
import json
import marshal
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.feedback.programs import harness
from grader.feedback.programs.model import ProgramInput
from grader.feedback.programs.mutations import mutate_output
from grader.runner.baseline import Baseline, TestBaseline
from grader.runner.context import WorkerContext
from grader.runner.outcome import TestOutcome
from grader.runner.pytest_driver import CollectedTest
from grader.runner.same_process import get_run_class
from grader.runner.suite import Suite
from grader.runner.suite_run import TIMEOUT_STATUSES, SuiteObserver
from grader.runner.test_id import TestId
from grader.sandbox.supervisor.api import Files, SandboxSession
from grader.util.source import find_functions, try_parse_source

_ALTERNATIVES_PATTERN = re.compile(
    r"^any$|(?<!in)valid|accept|allow|possible|option|choice|answers"
)


class LoggedRun(NamedTuple):
    input: ProgramInput
    output: str  # with `harness.PROMPT_MARKER` for each prompt
    prompts: list[str]
    line_numbers: frozenset[int]  # the reference's lines that ran


def take_logged_runs(session: SandboxSession, suite: Suite) -> list[LoggedRun]:
    """Return the runs that the harness has logged since the previous call."""
    runs = []
    for directory in ("", suite.directory.name):
        if (path := Path(session.scratch_directory, directory, harness.LOG_FILENAME)).is_file():
            entries = map(json.loads, path.read_text("ascii").splitlines())
            runs += [
                LoggedRun(ProgramInput(tuple(arguments), stdin), output, prompts, frozenset(lines))
                for arguments, stdin, output, prompts, lines in entries
            ]
            path.unlink()
    return runs


def instrument_reference(
    context: WorkerContext, mutation: str | int = "", targets: Iterable[LoggedRun] = ()
) -> Files:
    """Return the reference's files, with the exercise's own wrapped in the harness."""
    files, filename = context.read_reference_files(), context.exercise.filename
    outputs = {
        (run.input.arguments, run.input.stdin): mutate_output(run.output, mutation)
        for run in targets
    }
    arguments = f"{files[filename]!r}, globals(), {mutation!r}, {outputs!a}"
    # One expression, which leaves no name in the reference's globals.
    source = (
        "#!/usr/bin/env python3\n"
        f"(lambda names: exec(__import__('marshal').loads({_compile_harness()!r}), names) or "
        f"names['run_reference']({arguments}))({{}})\n"
    )
    return {**files, filename: source.encode()}


@cache
def _compile_harness() -> bytes:
    """Compiling it would take longer than the rest of each run."""
    return marshal.dumps(compile(inspect.getsource(harness), "<harness>", "exec"))


class _RunCollector(SuiteObserver):
    def __init__(self, session: SandboxSession, suite: Suite) -> None:
        self._session, self._suite = session, suite
        self.runs: dict[TestId, list[LoggedRun]] = {}

    def on_test_start(self, test: CollectedTest) -> None:
        take_logged_runs(self._session, self._suite)

    def on_test_end(self, test: CollectedTest, outcome: TestOutcome) -> None:
        self.runs[test.id] = take_logged_runs(self._session, self._suite)


class SuiteProber:
    def __init__(self, context: WorkerContext, suite: Suite) -> None:
        self._context, self._suite = context, suite
        self._baseline = Baseline({}) if suite.is_public else context.baseline
        self.test_ids: list[TestId] = []  # set by `record_runs`

    def record_runs(self) -> dict[TestId, list[LoggedRun]]:
        """Return the runs of each test that passes with the harness, in order."""
        outcomes, runs = self._run_suite(instrument_reference(self._context), self._baseline)
        self.test_ids = [*{**self._baseline.tests, **outcomes}]
        return {key: runs[key] for key, outcome in outcomes.items() if outcome.status == "passed"}

    def find_tolerant_tests(
        self, mutation: str | int, targets: dict[TestId, LoggedRun]
    ) -> set[TestId]:
        """Return the tests that pass although `mutation` is applied to their run in `targets`."""
        if not targets:
            return set()
        tests = {
            key: self._baseline.tests.get(key, TestBaseline())._replace(is_scored=key in targets)
            for key in self.test_ids
        }
        files = instrument_reference(self._context, mutation, targets.values())
        outcomes, _ = self._run_suite(files, self._baseline._replace(tests=tests))
        # Only an ordinary failure shows that a test rejects the mutation.
        return {k for k in targets if k not in outcomes or outcomes[k].status != "failed"}

    def _run_suite(
        self, files: Files, baseline: Baseline
    ) -> tuple[dict[TestId, TestOutcome], dict[TestId, list[LoggedRun]]]:
        context, suite = self._context, self._suite
        with context.create_session(files) as session:
            run_class = get_run_class(context.exercise.isolation)
            run = run_class(suite, session, context.private_directory, baseline)
            collector = _RunCollector(session, suite)
            # The harness buffers output, so a test that converses with the program times out.
            return run.run_tests([collector], TIMEOUT_STATUSES), collector.runs

    def accepts_alternatives(self, test_id: TestId) -> bool:
        """Return whether the test or a helper in its file seems to accept several answers."""
        path = next((path for path in self._suite.test_paths if path.name == test_id.file), None)
        if not (tree := path and try_parse_source(path.read_bytes())):
            return True
        test_name = test_id.function.rpartition("::")[2]
        return any(
            _is_assertion_of_alternatives(node)
            for function in find_functions(tree).values()
            if function.name == test_name or not function.name.startswith("test")
            for node in ast.walk(function)
        )


def _is_assertion_of_alternatives(node: ast.AST) -> bool:
    match node:
        case ast.Assert(test=condition):
            pass
        case ast.Call(ast.Attribute(attr="assertIn"), [item, container, *_]):
            condition = ast.Compare(item, [ast.In()], [container])
        case ast.Call(ast.Attribute(attr="assertTrue"), [condition, *_]):
            pass
        case _:
            return False
    names = (part.id for part in ast.walk(condition) if isinstance(part, ast.Name))
    return _is_property(condition) or any(map(_ALTERNATIVES_PATTERN.search, names))


def _is_property(condition: ast.expr) -> bool:
    """Return whether values that are not even close to each other can satisfy `condition`."""
    match condition:
        case ast.BoolOp(operator, operands):
            return isinstance(operator, ast.Or) or any(map(_is_property, operands))
        case ast.Compare(ast.Call(ast.Name("abs"))):
            return False
        case (
            ast.Compare(ast.BinOp(op=ast.Mod()))
            | ast.Compare(ops=[ast.In()], comparators=[ast.Tuple() | ast.List() | ast.Set()])
            | ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE(), *_])
        ):
            return True
    return False
