"""Handlers of the tasks in `grader.feedback.tasks`."""

import pickle

from grader.engine.tasks import TaskFailure
from grader.feedback.behavior import compute_group_id
from grader.feedback.generator import FeedbackGenerator
from grader.feedback.practice import Practice
from grader.feedback.practice_cache import (
    PracticeCache,
    build_handout_practice,
    load_practice_source,
    use_disk_cache,
)
from grader.feedback.practice_format import encode_practice_file, read_practice_file
from grader.feedback.programs.builder import build_program_practice
from grader.feedback.programs.examples import (
    ProgramPracticeCache,
    add_program_example,
    load_program_practice,
    read_program_practice,
)
from grader.feedback.programs.graded_runs import GradedRuns
from grader.feedback.programs.model import ProgramPractice
from grader.feedback.public_checks import run_public_checks
from grader.feedback.signatures import find_stub_functions
from grader.feedback.tasks import (
    BuildPracticeTask,
    CheckTask,
    ExportPracticeTask,
    GradeTask,
    StorePracticeTask,
)
from grader.results.messages import has_diagnosis
from grader.results.models import CheckResult, ExerciseResult
from grader.runner.context import WorkerContext
from grader.runner.grade_exercise import grade_exercise


def grade_with_feedback(task: GradeTask, context: WorkerContext) -> ExerciseResult:
    graded_runs = GradedRuns(context.exercise.filename)
    result = grade_exercise(context, task.files, observers=[graded_runs])
    if result.needs_feedback:
        generator = FeedbackGenerator(context, task.files, result)
        if task.with_feedback:
            generator.add_feedback(runs_sample=True)
            add_program_example(context, task.files, result, graded_runs)
        result.group = compute_group_id(task.exercise_name, result, generator.sample)
    return result


def check_exercise(task: CheckTask, context: WorkerContext) -> CheckResult:
    context.course_files.support_modules = task.support_modules
    if not context.exercise.has_tests:
        return _check_rubric_only(task, context)
    check = _check_with_hidden_tests if task.runs_hidden_tests else _check_in_handout
    return check(task, context)


def _check_rubric_only(task: CheckTask, context: WorkerContext) -> CheckResult:
    """Run the public checks, if there are any. A written answer need not load."""
    exercise = context.exercise
    if exercise.checks_path.is_file() or exercise.filename not in task.files:
        return run_public_checks(context, task.files)
    return CheckResult(ExerciseResult("passed", None, 0.0), [], ran_hidden_tests=False)


def _check_with_hidden_tests(task: CheckTask, context: WorkerContext) -> CheckResult:
    result = grade_exercise(context, task.files, stop_at_timeout=True)
    if task.with_feedback and result.needs_feedback:
        with use_disk_cache(context):
            FeedbackGenerator(context, task.files, result).add_feedback()
        add_program_example(context, task.files, result)
    if has_diagnosis(result) and not task.always_runs_public_checks:
        return CheckResult(result, [], ran_hidden_tests=True)
    public = run_public_checks(context, task.files)
    if result.status == "passed" and public.result.status != "passed":
        result.status = "failed"
    return CheckResult(result, public.checks, ran_hidden_tests=True)


def _check_in_handout(task: CheckTask, context: WorkerContext) -> CheckResult:
    """Practice data covers more than the public checks, so it is searched even if they pass."""
    practice_source = read_practice_file(context.exercise)
    public = run_public_checks(context, task.files)
    result = public.result
    if task.with_feedback and result.status not in ("missing", "forbidden"):
        FeedbackGenerator(context, task.files, result, practice_source).add_feedback()
        add_program_example(context, task.files, result, is_handout=True)
    if result.status == "passed" and (result.example or result.problem):
        result.status = "failed"
    return public


def build_pickled_practice(_: BuildPracticeTask, context: WorkerContext) -> bytes:
    source = load_practice_source(context)
    return pickle.dumps((source.signatures, source.practice, load_program_practice(context)))


def store_practice(task: StorePracticeTask, context: WorkerContext) -> None:
    cache, programs = context.get_cache(PracticeCache), context.get_cache(ProgramPracticeCache)
    if isinstance(task.pickled_practice, TaskFailure):  # It would fail again for each solution.
        cache.practice, programs.practice = Practice([], {}), ProgramPractice()
    else:
        cache.signatures, cache.practice, programs.practice = pickle.loads(task.pickled_practice)


def export_practice(_: ExportPracticeTask, context: WorkerContext) -> bytes:
    exercise = context.exercise
    if not exercise.reference_path.is_file():
        return encode_practice_file(read_practice_file(exercise), read_program_practice(exercise))
    exercise.load_mistakes()  # Raises for an invalid one, whose advice would silently be lost.
    source = build_handout_practice(context)
    # The names of the reference's helper functions stay hidden.
    stub_functions = find_stub_functions(exercise)
    signatures = [signature for signature in source.signatures if signature.name in stub_functions]
    programs = build_program_practice(context, context.public_suite)
    return encode_practice_file(source._replace(signatures=signatures), programs)
