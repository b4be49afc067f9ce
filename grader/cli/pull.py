"""The `grader pull` command, which fetches an assignment's work from an LMS."""

from pathlib import Path

import click

from grader.cli.common import course_option, load_current_course, print_text
from grader.cli.lms_common import connect_to_lms, lms_argument, lms_assignment_option
from grader.cli.progress_bar import ProgressBar

_DEFAULT_DIRECTORY = "pulled"


@click.command()
@lms_argument
@lms_assignment_option
@click.option(
    "--out",
    "output_directory",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help=f"The directory to update. By default, {_DEFAULT_DIRECTORY}/NAME in the course.",
)
@course_option
def pull(lms_name: str, assignment_name: str | None, output_directory: Path | None) -> None:
    """Fetch the roster and the work from Canvas or Moodle.

    It fetches only what changed, so run it again for late work or after an interruption. The site
    is in course.yaml. The token comes from CANVAS_TOKEN or MOODLE_TOKEN, or from a prompt.
    """
    import shlex

    from grader.lms.gradebooks.results_source import select_assignment
    from grader.lms.sync.pull import pull_assignment
    from grader.util.text import format_count

    course = load_current_course()
    assignment = select_assignment(course, assignment_name)
    directory = output_directory or course.root / _DEFAULT_DIRECTORY / assignment.name
    with connect_to_lms(course, assignment, lms_name) as client, ProgressBar() as progress:
        outcome = pull_assignment(client, assignment, directory, progress.report)
    submitted_count = sum(bool(participant.attempts) for participant in outcome.participants)
    print_text(
        f"{client.assignment.title} on {client.name}: "
        f"{format_count(len(outcome.participants), 'student')}, {submitted_count:,} with work.",
        bold=True,
    )
    print_text(
        f"Attempts: {outcome.downloaded_count:,} downloaded, {outcome.updated_count:,} updated, "
        f"{outcome.removed_count:,} removed, {outcome.unchanged_count:,} unchanged."
    )
    for note in outcome.notes:
        print_text(note)
    if outcome.failures:
        print_text("\nNot downloaded, so these have no mark until you pull again:", fg="yellow")
        for failure in outcome.failures:
            print_text(f"  {failure}")
        raise click.exceptions.Exit(1)
    if submitted_count:
        if directory.is_relative_to(Path.cwd()):
            directory = directory.relative_to(Path.cwd())
        print_text(f"Next: grader grade {shlex.quote(str(directory))}")
