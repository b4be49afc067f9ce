"""The `grader check` command."""

import os
from typing import TYPE_CHECKING

import click

from grader.cli.common import course_option, load_current_course, print_text

if TYPE_CHECKING:
    from grader.course.exercise import Exercise
    from grader.results.models import CheckResult

_MAX_JOB_COUNT = 4


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--watch", is_flag=True, help="Check each save, on a screen with hints and lessons.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@course_option
def check(names: tuple[str, ...], watch: bool, as_json: bool) -> None:
    """Check your work in exercises/.

    It runs the public checks of the named exercises, or of all of them, and the hidden tests too
    where the course has its solutions directory.
    """
    from grader.cli.pager import is_interactive
    from grader.engine.engine import Engine, count_usable_cores
    from grader.util.errors import UserError

    course = load_current_course()
    exercises = course.select_exercises(names)
    if not exercises:
        raise UserError(f"There are no exercises to check in {course.root}.")
    if watch and not as_json and is_interactive() and os.environ.get("TERM") != "dumb":
        from grader.cli.watch_screen.terminal import run_screen

        run_screen(course, exercises if names else [])
        return
    if watch:
        from grader.cli.check_watch import watch_course

        watch_course(course, names, as_json)
        return
    job_count = min(count_usable_cores(), len(exercises), _MAX_JOB_COUNT)
    with Engine(course, job_count=job_count) as engine:
        # These imports run while the engine's host process starts.
        from grader.cli.check_report import print_json_report, print_text_report
        from grader.cli.check_run import ExerciseChecker
        from grader.cli.progress import mark_exercise_selected
        from grader.cli.waiting import report_waiting

        checker = ExerciseChecker(engine, always_runs_public_checks=as_json)
        if as_json:
            check_results = checker.run_checks(exercises)
            print_json_report(check_results, indent=2)
        else:
            subject = exercises[0].name if len(exercises) == 1 else f"{len(exercises)} exercises"
            with report_waiting(f"Checking {subject}"):
                check_results = checker.run_checks(exercises)
            print_text_report(course, check_results)
            if len(exercises) == 1:
                mark_exercise_selected(course, exercises[0].name)
                _offer_model_answer(exercises[0], check_results[exercises[0].name])
    if any(check_result.result.status != "passed" for check_result in check_results.values()):
        raise click.exceptions.Exit(1)


def _offer_model_answer(exercise: "Exercise", check_result: "CheckResult") -> None:
    if check_result.result.status == "passed" and exercise.reference_path.is_file():
        path = exercise.reference_path.relative_to(exercise.root).as_posix()
        print_text(f"\nCompare your answer with the model answer in {path}.", dim=True)
