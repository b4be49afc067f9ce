"""Verifying exercises: the reference passes, wrong solutions fail and results are deterministic."""

import ast
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, cast

from grader.course.author_messages import has_author_messages
from grader.course.exercise import Exercise, Mistake
from grader.course.layout import EXERCISES_DIRECTORY, MISTAKES_DIRECTORY
from grader.engine.engine import Engine, can_fork
from grader.engine.tasks import Result, Task, TaskFailure
from grader.util.errors import UserError
from grader.util.progress import ProgressCallback, ignore_progress, track_progress
from grader.util.source import find_functions, parse_source
from grader.util.text import format_score
from grader.verification import faulty_solutions
from grader.verification.rubric_only import find_rubric_only_problems
from grader.verification.signatures import find_signature_problems
from grader.verification.tasks import (
    CheckReferenceTask,
    GradeSolutionTask,
    RerunReferenceTask,
    RerunReport,
    SolutionResult,
)

_MAX_LISTED_TESTS = 3


@dataclass
class ExerciseFindings:
    """The result of verifying one exercise. Problems fail `grader verify`; warnings do not."""

    exercise: Exercise
    problems: list[str]
    warnings: list[str] = field(default_factory=list)
    reference_passes: bool = False
    test_count: int = 0
    mistake_count: int = 0


def verify_exercises(
    engine: Engine, exercises: list[Exercise], report_progress: ProgressCallback = ignore_progress
) -> Iterator[ExerciseFindings]:
    """Prepare `exercises` in `engine`, and yield their findings in order as they become ready."""
    baseline_problems = engine.prepare_exercises(
        (e for e in exercises if e.has_tests), report_progress=report_progress
    )
    is_confined = cache(lambda: can_fork() and not engine.find_confinement_violations())
    verifiers = [
        _ExerciseVerifier(exercise, baseline_problems.get(exercise.name, ()), is_confined)
        for exercise in exercises
    ]
    labeled_tasks = (((verifier, task), task) for verifier in verifiers for task in verifier.tasks)
    pending = deque(verifiers)
    task_count = sum(len(verifier.tasks) for verifier in verifiers)
    results = engine.run_tasks(labeled_tasks)
    for (verifier, task), result in track_progress(
        results, "Verifying", task_count, report_progress
    ):
        verifier.record_result(task, result)
        while pending and pending[0].has_all_results:
            yield pending.popleft().compute_findings()
    yield from (verifier.compute_findings() for verifier in pending)


class _WrongSolutionTasks(NamedTuple):
    """The tasks that grade the solutions which must not pass."""

    stub: GradeSolutionTask
    returns_none: GradeSolutionTask
    returns_junk: GradeSolutionTask
    raises: GradeSolutionTask
    empty: GradeSolutionTask


class _ExerciseVerifier:
    """Plans the tasks that verify one exercise, and turns their results into findings."""

    def __init__(
        self,
        exercise: Exercise,
        baseline_problems: tuple[str, ...],
        is_confined: Callable[[], bool],
    ) -> None:
        self._exercise = exercise
        self._is_confined = is_confined
        self._findings = ExerciseFindings(
            exercise, [*baseline_problems], reference_passes=not baseline_problems
        )
        self._rerun_task = RerunReferenceTask(exercise.name)
        self._reference_task = CheckReferenceTask(exercise.name)
        self._wrong_tasks: _WrongSolutionTasks | None = None
        self._mistake_tasks: dict[Mistake, GradeSolutionTask] = {}
        self._results: dict[Task[object], object] = {}
        # Tasks compare by value, so two identical solutions are graded once.
        self.tasks = [*dict.fromkeys(self._plan_tasks())]

    def _plan_tasks(self) -> list[Task[object]]:
        exercise = self._exercise
        if not exercise.has_tests:
            self._findings.problems += find_rubric_only_problems(exercise)
        if not (exercise.reference_path.is_file() and exercise.find_hidden_tests()):
            return []
        if not self._findings.reference_passes:
            return [self._rerun_task]
        name, reference = exercise.name, exercise.read_reference()
        self._wrong_tasks = _WrongSolutionTasks(
            stub=GradeSolutionTask(name, exercise.read_stub()),
            returns_none=GradeSolutionTask(name, faulty_solutions.create_none_solution(reference)),
            returns_junk=GradeSolutionTask(name, faulty_solutions.create_junk_solution(reference)),
            raises=GradeSolutionTask(name, faulty_solutions.create_raising_solution(reference)),
            empty=GradeSolutionTask(name, b""),
        )
        try:
            for mistake in exercise.load_mistakes():
                if mistake.is_student_written and not self._is_confined():
                    self._findings.warnings.append(
                        f"{MISTAKES_DIRECTORY}/{mistake.path.name} was not checked: it is a "
                        "student's code, which cannot be confined here."
                    )
                    continue
                self._mistake_tasks[mistake] = GradeSolutionTask(name, mistake.apply_to(reference))
        except UserError as error:
            self._findings.problems.append(str(error))
        return [
            self._rerun_task,
            self._reference_task,
            *self._wrong_tasks,
            *self._mistake_tasks.values(),
        ]

    @property
    def has_all_results(self) -> bool:
        return len(self._results) == len(self.tasks)

    def record_result(self, task: Task[Result], result: Result | TaskFailure) -> None:
        self._results[task] = result

    def _get_result(self, task: Task[Result]) -> Result:
        return cast(Result, self._results[task])

    def compute_findings(self) -> ExerciseFindings:
        """Return the findings. Call it once, after all results are recorded."""
        findings = self._findings
        for result in self._results.values():
            if isinstance(result, TaskFailure):
                findings.problems = findings.problems or [f"cannot be checked: {result.reason}"]
                findings.reference_passes = False
                return findings
        if self._rerun_task in self._results:
            findings.problems += _find_nondeterminism(self._get_result(self._rerun_task))
        if self._wrong_tasks:
            rerun_report = self._get_result(self._rerun_task)
            findings.test_count = len(rerun_report.scored_tests)
            findings.mistake_count = len(self._mistake_tasks)
            findings.problems += self._get_result(self._reference_task)
            self._check_stub(self._get_result(self._wrong_tasks.stub), rerun_report)
            for mistake, task in self._mistake_tasks.items():
                findings.problems += _find_mistake_problems(mistake, self._get_result(task))
            self._check_tests_can_fail(self._wrong_tasks, rerun_report)
        if self._exercise.show_test_messages is None and has_author_messages(self._exercise):
            findings.warnings.append(
                "students never see the hidden tests' docstrings and assert messages. Set "
                "`show_test_messages` in exercise.yaml to true to show them, or to false."
            )
        if any(not hint.strip() for hint in self._exercise.hints):
            findings.problems.append("exercise.yaml has a blank hint. Write it, or remove it.")
        return findings

    def _check_stub(self, stub_result: SolutionResult, rerun_report: RerunReport) -> None:
        """Report a stub that does not run, earns points or disagrees with the reference."""
        exercise, findings = self._exercise, self._findings
        try:
            stub = parse_source(exercise.read_stub())
        except SyntaxError as error:
            findings.problems.append(f"the stub does not parse: line {error.lineno}: {error.msg}.")
            return
        if stub_result.has_full_score:
            stub_path = f"{EXERCISES_DIRECTORY}/{exercise.stub_path.name}"
            findings.problems.append(
                f"the stub passes the suite. Take the answer out of {stub_path}."
            )
        elif stub_result.invalid_reason:
            findings.warnings.append(f"the stub does not run: {stub_result.invalid_reason}")
        elif stub_result.score:
            score = f"{format_score(stub_result.score)} of {format_score(exercise.points)}"
            test_names = _format_test_names(stub_result.passed_tests)
            findings.warnings.append(f"the untouched stub earns {score}: {test_names}.")
        suite_source = "\n".join(path.read_text("latin-1") for path in exercise.find_hidden_tests())
        reference = parse_source(exercise.read_reference())
        findings.problems += find_signature_problems(
            stub, reference, suite_source, rerun_report.call_shapes
        )

    def _check_tests_can_fail(self, tasks: _WrongSolutionTasks, rerun_report: RerunReport) -> None:
        """Report each scored test that passes with every wrong return value that was tried."""
        if any(
            self._get_result(task).invalid_reason for task in (tasks.returns_junk, tasks.raises)
        ):
            return  # The reference calls its own functions on import, so these prove nothing.
        failed_by_wrong_value = self._collect_failed_tests(
            tasks.returns_none, tasks.returns_junk, *self._mistake_tasks.values()
        )
        failed_by_exception = self._collect_failed_tests(tasks.raises)
        failed_by_missing_code = self._collect_failed_tests(tasks.empty, tasks.stub)
        for test in rerun_report.scored_tests:
            called_functions = rerun_report.called_functions[test]
            only_inspects_code = not called_functions and (
                test in failed_by_missing_code or rerun_report.reads_source
            )
            if test in failed_by_wrong_value or only_inspects_code:
                continue
            if advice := _diagnose_ineffective_assertion(self._exercise, test):
                self._findings.problems.append(f"{test}: no wrong value fails it. {advice}")
            elif test in failed_by_exception:
                self._findings.warnings.append(
                    f"{test}: only an exception fails it. No wrong value that was tried does."
                )
            elif not called_functions or any(map(self._is_defined_in_reference, called_functions)):
                self._findings.problems.append(
                    f"{test}: nothing can fail it, so it gives every answer marks. Make it call "
                    "the student's code and assert something about the result."
                )

    def _collect_failed_tests(self, *tasks: GradeSolutionTask) -> set[str]:
        results = [self._get_result(task) for task in tasks]
        return {
            test for result in results if not result.invalid_reason for test in result.failed_tests
        }

    def _is_defined_in_reference(self, function_name: str) -> bool:
        """Return whether the faulty solutions replace `function_name`.

        They do not replace another file's functions, or the methods that a dataclass generates.
        """
        reference_source = self._exercise.read_reference().decode("latin-1")
        return f"def {function_name.rpartition('.')[2]}(" in reference_source


def _find_nondeterminism(rerun_report: RerunReport) -> Iterator[str]:
    """Yield a problem for each test whose outcome or inputs differ between runs."""
    for test in rerun_report.flaky_tests:
        yield (
            f"{test}: its result varies between runs. Take chance and the clock out of it, or "
            "draw from random.Random(1)."
        )
    for test in rerun_report.unseeded_tests:
        if test not in rerun_report.flaky_tests:
            yield (
                f"{test}: its inputs vary between runs, so one answer could get two marks. Draw "
                "them from a seeded generator, such as random.Random(1)."
            )


def _diagnose_ineffective_assertion(exercise: Exercise, test: str) -> str:
    """Return advice if `test` asserts a tuple or does not assert a comparison, and otherwise ""."""
    function_name = test.partition("[")[0].rpartition(".py::")[2].replace("::", ".")
    for path in (path for path in exercise.find_hidden_tests() if path.suffix == ".py"):
        function = find_functions(parse_source(path.read_bytes())).get(function_name)
        for node in ast.walk(function) if function else ():
            match node:
                case ast.Assert(test=ast.Tuple(elts=[_, *_])):
                    return f"On line {node.lineno}, drop the brackets: a tuple is always true."
                case ast.Expr(ast.Compare()) | ast.Return(ast.Compare()):
                    return f"On line {node.lineno}, write `assert` before the comparison."
    return ""


def _find_mistake_problems(mistake: Mistake, result: SolutionResult) -> Iterator[str]:
    path = f"{MISTAKES_DIRECTORY}/{mistake.path.name}"
    if result.invalid_reason:
        yield f"{path} does not run after the reference: {result.invalid_reason}"
    elif result.has_full_score:
        yield f"{path} is not caught: it gets full marks. Add a test that it fails."
    if not mistake.advice:
        yield f"{path} has no advice. Start it with a docstring that speaks to the student."


def _format_test_names(test_names: frozenset[str]) -> str:
    listed_names = ", ".join(sorted(test_names)[:_MAX_LISTED_TESTS])
    omitted_count = len(test_names) - _MAX_LISTED_TESTS
    return f"{listed_names} and {omitted_count} more" if omitted_count > 0 else listed_names
