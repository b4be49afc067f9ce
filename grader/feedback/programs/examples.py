"""Searches for the shortest practice input on which a student's program is wrong."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from grader.course.exercise import Exercise
from grader.feedback.case_pool import sample_evenly
from grader.feedback.practice_format import decode_json
from grader.feedback.programs.builder import build_program_practice
from grader.feedback.programs.execution import ProgramRunner, decode_stdout
from grader.feedback.programs.formatting import create_example
from grader.feedback.programs.graded_runs import GradedRuns
from grader.feedback.programs.model import ProgramCase, ProgramPractice
from grader.feedback.programs.output_rules import is_accepted_output, is_accepted_status
from grader.feedback.programs.variations import get_family
from grader.results.models import Example, ExerciseResult
from grader.runner.context import WorkerContext
from grader.sandbox.supervisor.api import Files, ProgramRun
from grader.util.log import log_and_suppress

_MAX_CONTROL_RUNS = 12
_PROMPT_PATTERN = re.compile(rb"\binput\b(?!\(\))")


@dataclass
class ProgramPracticeCache:
    practice: ProgramPractice | None = None


def load_program_practice(context: WorkerContext) -> ProgramPractice:
    """Return the hidden suite's practice data. No guest may be running."""
    cache = context.get_cache(ProgramPracticeCache)
    if cache.practice is None:
        cache.practice = build_program_practice(context, context.hidden_suite)
    return cache.practice


def read_program_practice(exercise: Exercise) -> ProgramPractice:
    """Return the data in a handout's practice file, which is empty if there is none."""
    if not exercise.practice_path.is_file():
        return ProgramPractice()
    return msgspec.convert(decode_json(exercise.practice_path.read_bytes()), ProgramPractice)


def add_program_example(
    context: WorkerContext,
    files: Files,
    result: ExerciseResult,
    graded_runs: GradedRuns | None = None,
    is_handout: bool = False,
) -> None:
    """Give a failed `result` an example if it has none. No guest may be running."""
    if result.status != "failed" or result.example or result.unimplemented_functions:
        return
    # A student's code can raise anything, and the score must survive.
    with log_and_suppress(BaseException, action="find an example for a program"):
        exercise = context.exercise
        practice = read_program_practice(exercise) if is_handout else load_program_practice(context)
        passed = {test.name for test in result.tests if test.status == "passed"}
        failed = {test.name for test in result.tests if test.has_failed}
        passed_cases, failed_cases = (
            [r.case for r in practice.recorded_cases if r.test_name in names]
            for names in (passed, failed)
        )
        with ProgramRunner(context, files) as runner:
            # The learned rules must reject a failed test's run, and no passed test's.
            if _rejects_any(runner, sample_evenly(failed_cases, _MAX_CONTROL_RUNS)):
                controls = _select_controls(passed_cases, graded_runs, runner.session.files)
                if not _rejects_any(runner, controls):
                    cases = _sort_cases(practice.program_cases, passed_cases, failed_cases)
                    result.example = _find_example(runner, cases, exercise.filename)


def _run_case(runner: ProgramRunner, case: ProgramCase) -> ProgramRun:
    return runner.run_program(case.input, case.rules.ignores_prompts)


def _is_wrong(case: ProgramCase, run: ProgramRun) -> bool:
    if run.failure or not is_accepted_status(case, run.exit_status):
        return True
    return not is_accepted_output(case, decode_stdout(run))


def _rejects_any(runner: ProgramRunner, cases: Iterable[ProgramCase]) -> bool:
    return any(_is_wrong(case, _run_case(runner, case)) for case in cases)


def _select_controls(
    passed_cases: list[ProgramCase], graded_runs: GradedRuns | None, files: Files
) -> list[ProgramCase]:
    """Omit the cases whose graded run the rules accept.

    The first always runs again, which shows whether the program works outside its tests.
    """
    runs = graded_runs.runs if graded_runs else {}
    may_prompt = any(map(_PROMPT_PATTERN.search, files.values()))

    def needs_run(case: ProgramCase) -> bool:
        run = runs.get(case.input)
        return not run or (may_prompt and case.rules.ignores_prompts) or _is_wrong(case, run)

    sample = sample_evenly(passed_cases, _MAX_CONTROL_RUNS)
    return [*sample[:1], *filter(needs_run, sample[1:])]


def _sort_cases(
    cases: list[ProgramCase], passed_cases: list[ProgramCase], failed_cases: list[ProgramCase]
) -> list[ProgramCase]:
    """Move to the end each family of inputs on which the program passed every test."""
    passed_families, failed_families = (
        {get_family(case.input, case.exit_status) for case in recorded_cases}
        for recorded_cases in (passed_cases, failed_cases)
    )
    passed_families -= failed_families
    return sorted(cases, key=lambda c: get_family(c.input, c.exit_status) in passed_families)


def _find_example(runner: ProgramRunner, cases: list[ProgramCase], filename: str) -> Example | None:
    runner.reset_directory()  # The program may have saved a graded input there.
    for case in cases:
        if not _is_wrong(case, run := _run_case(runner, case)):
            continue
        if not run.failure:  # An earlier run's files may be the cause.
            runner.reset_directory()
            run = _run_case(runner, case)
        if _is_wrong(case, run):
            return create_example(case, run, filename, runner.session.files)
    return None
