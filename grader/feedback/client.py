"""Grades and checks whole submissions from the command's process, as one task per exercise."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from grader.course.exercise import Exercise
from grader.course.layout import MISTAKES_DIRECTORY, to_filename, to_module_name
from grader.engine.engine import Engine
from grader.engine.tasks import CollectSuiteTask, TaskFailure
from grader.feedback.call_graph import find_reachable_statements
from grader.feedback.signatures import parse_or_empty
from grader.feedback.tasks import (
    BuildPracticeTask,
    CheckTask,
    ExportPracticeTask,
    GradeTask,
    StorePracticeTask,
)
from grader.results.failures import ProblemKind
from grader.results.messages import format_failing_import
from grader.results.models import CheckResult, ExerciseResult, create_grader_error
from grader.util.errors import InternalError
from grader.util.notebooks.conversion import read_source
from grader.util.progress import ProgressCallback, ignore_progress, track_progress
from grader.util.source import find_dependencies, find_functions, iter_imports

Label = TypeVar("Label")


class GradeRequest(NamedTuple, Generic[Label]):
    label: Label
    files: dict[str, bytes]
    exercise_names: list[str]  # of prepared exercises


def grade_submissions(
    engine: Engine, requests: Iterable[GradeRequest[Label]]
) -> Iterator[tuple[Label, dict[str, ExerciseResult]]]:
    """Yield each request's label and its results by exercise name, as it finishes."""
    unfinished: dict[int, tuple[GradeRequest[Label], dict[str, ExerciseResult]]] = {}

    def iter_tasks() -> Iterator[tuple[tuple[int, str], GradeTask]]:
        for index, request in enumerate(requests):
            unfinished[index] = request, {}
            for name in request.exercise_names:
                yield (index, name), GradeTask(name, request.files)

    for (index, name), result in engine.run_tasks(iter_tasks()):
        (label, files, names), results = unfinished[index]
        if isinstance(result, TaskFailure):
            result = create_grader_error(engine.course.exercises[name].points, result.reason)
        if result.example:
            result.example.trace = None  # Output can vary between runs, and is not stored.
        results[name] = result
        if len(results) == len(names):
            del unfinished[index]
            for name in names:
                _blame_failing_import(files, name, results)
            yield label, {name: results[name] for name in names}
    yield from ((request.label, {}) for request, _ in unfinished.values())  # with no exercise


def check_exercises(engine: Engine, tasks: list[CheckTask]) -> dict[str, CheckResult]:
    """Return the result of each task, by exercise name, preparing exercises as needed.

    If one fails without a diagnosis, the exercises that it imports are checked too.
    """
    exercises = engine.course.exercises
    checked = _run_check_tasks(engine, tasks)
    import_tasks = {
        name: replace(task, exercise_name=name, always_runs_public_checks=False)
        for task in tasks
        if _may_blame_import(checked[task.exercise_name].result)
        for filename in find_dependencies(task.files, to_filename(task.exercise_name))
        if (name := to_module_name(filename)) in exercises and name not in checked
        if exercises[name].has_tests
        if exercises[name].solution_directory.is_dir() or not task.runs_hidden_tests
    }
    imported = _run_check_tasks(engine, [*import_tasks.values()])
    results = {name: check.result for name, check in (checked | imported).items()}
    for task in tasks:
        _blame_failing_import(task.files, task.exercise_name, results)
    return checked


def _run_check_tasks(engine: Engine, tasks: list[CheckTask]) -> dict[str, CheckResult]:
    exercises = engine.course.exercises
    names = [task.exercise_name for task in tasks if task.runs_hidden_tests]
    collections = [CollectSuiteTask(name, is_public=True) for name in names[:1]]
    engine.prepare_exercises((exercises[name] for name in names), collections)
    replies = dict(engine.run_tasks((task.exercise_name, task) for task in tasks))
    checked = {}
    for task in tasks:
        if isinstance(reply := replies[task.exercise_name], TaskFailure):
            error = create_grader_error(exercises[task.exercise_name].points, reply.reason)
            reply = CheckResult(error, [], task.runs_hidden_tests)
        checked[task.exercise_name] = reply
    return checked


def _may_blame_import(result: ExerciseResult) -> bool:
    return result.needs_feedback and not result.problem


def _blame_failing_import(
    files: Mapping[str, bytes], exercise_name: str, results: dict[str, ExerciseResult]
) -> None:
    """If a failed exercise uses another that failed, say so in its result."""
    result, filename = results[exercise_name], to_filename(exercise_name)
    for imported in find_dependencies(files, filename) if _may_blame_import(result) else ():
        other = results.get(to_module_name(imported))
        if other and other.needs_feedback and imported in _find_used_files(files, filename, result):
            result.problem = format_failing_import(filename, imported)
            result.problem_kind = ProblemKind.FAILING_IMPORT
            return


def _find_used_files(files: Mapping[str, bytes], filename: str, result: ExerciseResult) -> set[str]:
    """Return the files that the failing code in `filename` may call."""
    tree = parse_or_empty(files[filename])
    failed_tests = [test for test in result.tests if test.has_failed]
    if result.example and result.example.function:
        names = [result.example.function]
    else:
        functions = [*find_functions(tree)]
        test_names = " ".join(test.name for test in failed_tests)
        names = [name for name in functions if name.rpartition(".")[2] in test_names] or functions
    statements = {s for name in names for s in find_reachable_statements(tree, name)}
    imports = iter_imports(node for statement in statements for node in ast.walk(statement))
    used = {to_filename(found.dotted_name.partition(".")[0]) for found in imports}
    used |= {other for name in used for other in find_dependencies(files, name)}
    return used if result.example else used | {test.file for test in failed_tests}


def prepare_feedback(engine: Engine, exercises: list[Exercise]) -> None:
    """Build the practice data of prepared `exercises` once, instead of for each wrong solution."""
    results = dict(_run_practice_tasks(engine, BuildPracticeTask, exercises))
    engine.run_and_wait(StorePracticeTask(e.name, result) for e, result in results.items())


def export_practice_files(
    engine: Engine, exercises: list[Exercise], report_progress: ProgressCallback = ignore_progress
) -> dict[str, bytes]:
    """Return a handout's practice files for prepared `exercises`, by path from its root."""
    if not engine.course.includes_practice:
        return {}
    files = {}
    results = _run_practice_tasks(engine, ExportPracticeTask, exercises)
    label = "Building practice data"
    for exercise, result in track_progress(results, label, len(exercises), report_progress):
        if isinstance(result, TaskFailure):
            raise InternalError(
                f"No practice data could be made for {exercise.name}: {result.reason}"
            )
        files[exercise.practice_path.relative_to(exercise.root).as_posix()] = result
    return dict(sorted(files.items()))


def _run_practice_tasks(
    engine: Engine, task_type: type[BuildPracticeTask], exercises: list[Exercise]
) -> Iterator[tuple[Exercise, bytes | TaskFailure]]:
    tasks = []
    for exercise in exercises:
        mistake_paths = exercise.solution_directory.glob(f"{MISTAKES_DIRECTORY}/*.py")
        paths = [exercise.reference_path, *mistake_paths]
        sources = [read_source(path) for path in paths if path.is_file()]
        tasks.append((exercise, task_type(exercise.name, sources)))
    # The largest go first, so that no job is left to finish one alone.
    tasks.sort(key=lambda pair: -sum(map(len, pair[1].sources)))
    return engine.run_tasks(tasks)
