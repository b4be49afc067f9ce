"""The `grader grade` command."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import assignment_option, course_option, load_current_course, print_text

if TYPE_CHECKING:
    from grader.course.model import Course
    from grader.engine.engine import Confinement
    from grader.grading.options import GradingOptions

_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_CONFINEMENT_ADVICE = """The ways out:
  - On Windows, run this command inside WSL2.
  - Use a Linux host whose kernel has Landlock (5.13 or later).
  - If you trust every file handed in, add --no-sandbox. It then runs with all your rights."""


@click.command()
@click.argument(
    "submissions_path", metavar="SUBMISSIONS", type=click.Path(exists=True, path_type=Path)
)
@click.option(
    "--out",
    "output_directory",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where to write. By default results/ in the course, or results/NAME/ for an assignment.",
)
@click.option(
    "--jobs",
    "-j",
    "job_count",
    type=click.IntRange(1, 256),
    metavar="N",
    help="How many students to mark at once. By default, one for each core.",
)
@click.option(
    "--roster",
    "roster_path",
    type=_EXISTING_FILE,
    metavar="CSV",
    help="The class list, or a gradebook export.",
)
@assignment_option
@click.option(
    "--adjustments",
    "adjustment_paths",
    type=_EXISTING_FILE,
    metavar="CSV",
    multiple=True,
    help="Extensions, overrides, excusals and comments. Repeat it to apply several files. "
    "By default the course's adjustments.csv.",
)
@click.option("--no-sandbox", is_flag=True, help="Run students' code unconfined, with your rights.")
@course_option
def grade(
    submissions_path: Path,
    output_directory: Path | None,
    job_count: int | None,
    roster_path: Path | None,
    assignment: str | None,
    adjustment_paths: tuple[Path, ...],
    no_sandbox: bool,
) -> None:
    """Grade a class, and write marks, feedback and a report.

    SUBMISSIONS is a directory with one directory or zip for each student, an LMS download, the
    directory that `grader pull` wrote, or the --data of `grader serve`.
    """
    from grader.engine.engine import count_usable_cores
    from grader.grading.options import create_grading_options, list_assignment_names

    course = load_current_course()
    names = list_assignment_names(course, assignment, submissions_path)
    is_complete = True
    for name in names:
        directory = output_directory
        if output_directory and name and len(names) > 1:
            directory = output_directory / name
        options = create_grading_options(
            course, name, submissions_path, directory, roster_path, adjustment_paths
        )
        confinement: Confinement = "none" if no_sandbox else "landlock"
        is_complete &= _grade_assignment(
            course, options, confinement, job_count or count_usable_cores()
        )
    if not is_complete:
        raise SystemExit(1)


def _grade_assignment(
    course: "Course", options: "GradingOptions", confinement: "Confinement", job_count: int
) -> bool:
    """Grade and print the outcome. Return whether every submission has a final score."""
    from grader.engine.engine import ConfinementError
    from grader.grading.engine_session import EngineSession
    from grader.util.errors import UserError

    hidden_paths = (*options.input_paths, options.output_directory)
    has_tests = any(course.exercises[name].has_tests for name in options.assignment.exercises)
    try:
        with EngineSession(course, confinement, job_count, hidden_paths) as session:
            if options.is_first_run and has_tests:
                session.start()  # The slow imports below then overlap with the Engine's own.
            from grader.cli.grade_display import show_outcome, show_unused_adjustments
            from grader.cli.progress_bar import ProgressBar
            from grader.grading.pipeline import grade_class
            from grader.util.progress import start_phase

            with ProgressBar() as progress:
                start_progress = partial(start_phase, "Marking", report_progress=progress.report)
                outcome = grade_class(options, session, start_progress)
    except ConfinementError as error:
        raise UserError(
            f"Students' code cannot be confined here ({error}), so none of it was run. "
            f"{_CONFINEMENT_ADVICE}"
        ) from None
    except KeyboardInterrupt:
        click.echo("\nStopped. Run the same command to go on from here.", err=True)
        raise SystemExit(130) from None
    show_outcome(outcome, options.output_directory)
    show_unused_adjustments(options.unused_adjustment_paths)
    records = outcome.results.students.values()
    if course.slip_days or any(record.slip_days_left is not None for record in records):
        from grader.grading.current_results import refresh_later_assignments

        for line in refresh_later_assignments(course, options.assignment):
            print_text(line)
    return not any(record.is_missing_score for record in records)
