"""Builds a program's practice data from the runs that a suite makes of the reference."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from grader.feedback.case_pool import sample_evenly
from grader.feedback.programs.execution import ProgramRunner
from grader.feedback.programs.harness import insert_prompts
from grader.feedback.programs.model import (
    ProgramCase,
    ProgramInput,
    ProgramPractice,
    RecordedCase,
)
from grader.feedback.programs.mutations import TOKEN_PATTERN
from grader.feedback.programs.output_rules import Tolerance, learn_tolerances
from grader.feedback.programs.recording import (
    LoggedRun,
    SuiteProber,
    instrument_reference,
    take_logged_runs,
)
from grader.feedback.programs.variations import InputVariator, get_family, is_showable
from grader.feedback.signatures import parse_or_empty
from grader.runner.context import WorkerContext
from grader.runner.script_detection import needs_source_files
from grader.runner.suite import Suite
from grader.runner.test_id import TestId, format_test_names
from grader.sandbox.supervisor.api import SandboxFailure
from grader.util.log import log_exception

_MAX_RECORDED_RUNS = 40
_MAX_RECORDED_LENGTH = 10_000  # of an input or an output
_MAX_PROBE_ROUNDS = 3
_SHORTEST_CASE_COUNT = 16
_LONGER_CASE_COUNT = 32
_MAX_REFERENCE_FAILURES = 2  # Each may cost a whole time limit.

_CodePath = tuple[frozenset[int], int]  # the reference's lines that ran, and its exit status


class _Replay(NamedTuple):
    run: LoggedRun
    exit_status: int

    @property
    def code_path(self) -> _CodePath:
        return self.run.line_numbers, self.exit_status


def build_program_practice(context: WorkerContext, suite: Suite) -> ProgramPractice:
    """Return empty practice data unless `suite` runs the file. No guest may be running."""
    is_program = needs_source_files(suite.source) or suite.is_script(context.exercise.name)
    if not (is_program and all(path.is_file() for path in suite.test_paths)):
        return ProgramPractice()
    try:
        return _PracticeBuilder(context, suite).build()
    except (Exception, SandboxFailure):  # Examples are optional, and other feedback must survive.
        log_exception("build a program's practice data")
        return ProgramPractice()


class _PracticeBuilder:
    def __init__(self, context: WorkerContext, suite: Suite) -> None:
        self._context, self._suite = context, suite
        self._prober = SuiteProber(context, suite)
        self._runner = ProgramRunner(context, instrument_reference(context))
        self._tolerances: dict[_CodePath, Tolerance] = {}
        self._has_unknown_paths = False
        self._failure_count = 0

    def build(self) -> ProgramPractice:
        runs = [(key, run) for key, runs in self._prober.record_runs().items() for run in runs]
        graded_texts = [run.input.text for _, run in runs]
        with self._runner:
            # A run that differs outside its test depends on a file, a variable or a patch.
            recorded = [
                (key, replay)
                for key, run in sample_evenly(runs, _MAX_RECORDED_RUNS)
                if (replay := self._replay(run.input)) and replay.run.output == run.output
                if replay.run.line_numbers == run.line_numbers
                and (run.output or replay.exit_status)
            ]
        self._learn_tolerances(recorded)
        if not self._tolerances:
            return ProgramPractice()
        candidates = {*self._iter_variations([replay for _, replay in recorded])}
        inputs = [candidate for candidate in candidates if is_showable(candidate, graded_texts)]
        inputs.sort(key=lambda candidate: (len(candidate.text), candidate))
        longer = sample_evenly(inputs[_SHORTEST_CASE_COUNT:], _LONGER_CASE_COUNT)
        tiny = {replay.run.input for _, replay in recorded}
        selected = {*inputs[:_SHORTEST_CASE_COUNT], *longer, *tiny}
        with self._runner:
            replays = [self._replay(candidate) for candidate in inputs if candidate in selected]
        names = format_test_names(self._prober.test_ids)
        return ProgramPractice(
            [case for replay in replays if replay and (case := self._create_case(replay))],
            [RecordedCase(names[k], case) for k, r in recorded if (case := self._create_case(r))],
        )

    def _replay(self, program_input: ProgramInput) -> _Replay | None:
        """Return None if the reference crashes, hangs, varies or leaves a part of stdin unread."""
        runner, text = self._runner, program_input.text
        # Given its own filename, the reference could print its source.
        is_unusable = ".py" in text or len(text) > _MAX_RECORDED_LENGTH
        if is_unusable or self._failure_count >= _MAX_REFERENCE_FAILURES:
            return None
        replays = []
        for is_repeat in (False, True):
            result = runner.run_program(program_input, is_repeat=is_repeat)
            logged = take_logged_runs(runner.session, self._suite)
            self._failure_count += result.failure is not None
            if result.failure or len(logged) != 1 or logged[0].input != program_input:
                return None
            replays.append(_Replay(logged[0], result.exit_status or 0))
        first, second = replays
        return first if first == second and len(first.run.output) < _MAX_RECORDED_LENGTH else None

    def _learn_tolerances(self, recorded: list[tuple[TestId, _Replay]]) -> None:
        """Probe one run of each code path: the longest, which most mutations can change."""
        tests = {key for key, _ in recorded}
        lenient_tests = {key for key in tests if self._prober.accepts_alternatives(key)}
        lenient_paths = {replay.code_path for key, replay in recorded if key in lenient_tests}
        pending = sorted(recorded, key=lambda pair: -len(pair[1].run.output))
        for _ in range(_MAX_PROBE_ROUNDS):
            targets: dict[TestId, _Replay] = {}
            seen_paths = lenient_paths | self._tolerances.keys()
            for key, replay in pending:
                if key not in targets and replay.code_path not in seen_paths:
                    targets[key] = replay
                    seen_paths.add(replay.code_path)
            runs = {key: replay.run for key, replay in targets.items()}
            for key, tolerance in learn_tolerances(self._prober, runs).items():
                self._tolerances[targets[key].code_path] = tolerance
        self._has_unknown_paths = any(r.code_path not in self._tolerances for _, r in recorded)

    def _find_tolerance(self, replay: _Replay) -> Tolerance | None:
        """A new code path gets the loosest tolerance, if the tests cover each of its lines."""
        if replay.code_path in self._tolerances or self._has_unknown_paths:
            return self._tolerances.get(replay.code_path)
        known = {p: t for p, t in self._tolerances.items() if p[1] == replay.exit_status}
        is_covered = replay.run.line_numbers <= {line for lines, _ in known for line in lines}
        if not is_covered or any(
            t.is_partial and t.required_indices is not None for t in known.values()
        ):
            return None
        mutations = frozenset(name for t in known.values() for name in t.mutations)
        return Tolerance(mutations, any(t.is_partial for t in known.values()), 0, None)

    def _create_case(self, replay: _Replay) -> ProgramCase | None:
        run, tolerance = replay.run, self._find_tolerance(replay)
        if not (rules := tolerance and tolerance.create_rules(run)):
            return None
        stdout = insert_prompts(run.output, [] if rules.ignores_prompts else run.prompts)
        return ProgramCase(run.input, stdout, replay.exit_status, rules)

    def _iter_variations(self, replays: list[_Replay]) -> Iterator[ProgramInput]:
        """Each family of inputs is varied separately."""
        families: dict[object, dict[ProgramInput, None]] = defaultdict(dict)
        for run, exit_status in replays:
            families[get_family(run.input, exit_status)][run.input] = None
        keywords = _find_string_words(self._context.exercise.read_reference())
        for inputs in families.values():
            yield from InputVariator([*inputs], keywords).iter_variations()


def _find_string_words(source: bytes) -> set[str]:
    """Return the words in the string literals of `source`, except in its docstrings."""
    nodes = [*ast.walk(parse_or_empty(source))]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return {
        word.casefold()
        for node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings
        for word in TOKEN_PATTERN.findall(node.value)
    }
