"""`grader check --watch` with --json or through a pipe: prints a report after each save."""

import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from grader.cli.check_report import print_json_report, print_text_report
from grader.cli.check_run import ExerciseChecker
from grader.cli.common import print_text
from grader.cli.file_changes import SaveTracker, iter_changed_paths
from grader.course.exercise import Exercise
from grader.course.model import Course, load_course
from grader.engine.engine import Engine
from grader.util.errors import InternalError, UserError

_MAX_PRELOADED_EXERCISES = 2


def watch_course(course: Course, exercise_names: tuple[str, ...], as_json: bool) -> None:
    """Check the exercises now and after each save, until KeyboardInterrupt."""
    batches = iter_changed_paths(course.root)
    with suppress(KeyboardInterrupt):
        next(batches)  # Starts the watcher, so that a save during the first check is not missed.
        changes = filter(None, batches)
        while True:
            try:
                _check_until_course_changes(
                    load_course(course.root), exercise_names, changes, as_json
                )
            except (UserError, InternalError, OSError) as error:
                print_text(f"Error: {error}", err=True)
                next(changes)  # Retry after the next save.


def _check_until_course_changes(
    course: Course, exercise_names: tuple[str, ...], changes: Iterator[set[Path]], as_json: bool
) -> None:
    """Check with one engine. Return when the suites, the settings or the set of files change."""
    exercises = course.select_exercises(exercise_names)
    with Engine(course) as engine:
        checker = ExerciseChecker(engine, always_runs_public_checks=as_json)
        tracker = SaveTracker(course)
        _check_and_print(checker, course, exercises, as_json)
        for changed_paths in changes:
            affected_exercises = tracker.find_affected_exercises(exercises, changed_paths)
            if affected_exercises is None:
                return
            if affected_exercises:
                _check_and_print(checker, course, affected_exercises, as_json)


def _check_and_print(
    checker: ExerciseChecker, course: Course, exercises: list[Exercise], as_json: bool
) -> None:
    check_results = checker.run_checks(exercises)
    if not as_json:
        click.clear()
        if check_results:
            print_text_report(course, check_results)
        timestamp = time.strftime("%H:%M:%S")
        print_text(f"\nChecked at {timestamp}. Save to check again; Ctrl-C stops.", dim=True)
    elif check_results:
        print_json_report(check_results)
    sys.stdout.flush()
    # Preloading a whole course would be slow, and the student edits few exercises at a time.
    if len(exercises) <= _MAX_PRELOADED_EXERCISES:
        checker.preload_exercises(exercises)
