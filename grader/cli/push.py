"""The `grader push` command, which posts marks and feedback to an LMS."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import course_option, load_current_course, print_text
from grader.cli.lms_common import connect_to_lms, lms_argument, lms_assignment_option
from grader.cli.progress_bar import ProgressBar

if TYPE_CHECKING:
    from grader.lms.sync.push import GradeChange, PushPlan

_MAX_NAME_WIDTH = 40


@click.command()
@lms_argument
@click.argument(
    "results_location",
    metavar="[RESULTS]",
    required=False,
    type=click.Path(exists=True, path_type=Path),
)
@lms_assignment_option
@click.option("--dry-run", is_flag=True, help="Show what would change, and post nothing.")
@click.option("--yes", "-y", "is_confirmed", is_flag=True, help="Post without asking.")
@click.option(
    "--student",
    "student_names",
    multiple=True,
    metavar="STUDENT",
    help="Only this student, by ID, username, email address or name. Repeatable.",
)
@click.option(
    "--overwrite", is_flag=True, help="Replace marks and comments that someone set in the LMS."
)
@course_option
def push(
    lms_name: str,
    results_location: Path | None,
    assignment_name: str | None,
    dry_run: bool,
    is_confirmed: bool,
    student_names: tuple[str, ...],
    overwrite: bool,
) -> None:
    """Post marks and feedback to Canvas or Moodle.

    It shows what would change, asks, posts, and reads each mark back. It exits with status 1 if a
    mark is withheld or was not saved.

    RESULTS is a directory that `grader grade` wrote. By default, the last for this assignment.
    """
    from grader.lms.gradebooks.results_source import load_export_source, select_assignment
    from grader.lms.sync.push import Pusher, find_student_keys
    from grader.lms.sync.push_history import lock_history
    from grader.util.text import format_count, format_score

    course = load_current_course()
    assignment = select_assignment(course, assignment_name)
    source = load_export_source(course, assignment_name, results_location)
    selected_keys = find_student_keys(source.results, student_names)
    with (
        connect_to_lms(course, assignment, lms_name) as client,
        lock_history(course, client.location) as history_path,
        ProgressBar() as progress,
    ):
        pusher = Pusher(client, assignment, source, history_path, progress.report)
        plan = pusher.create_plan(selected_keys, overwrite)
        progress.hide()
        max_score = format_score(client.assignment.max_score)
        print_text(f"{client.assignment.title} on {client.name}, out of {max_score}", bold=True)
        print_text(f"From {source.path} to {client.location}")
        outdated = [change for change in plan.changes if change.needs_post]
        _show_plan(plan, outdated)
        count = format_count(len(outdated), "mark")
        if dry_run:
            print_text(f"Dry run: {count} would be posted.")
        else:
            if outdated and not is_confirmed:
                click.confirm(f"Post {count} with feedback?", abort=True)
                # The prompt may have been open while a mark, an adjustment or the work changed.
                latest = load_export_source(course, assignment_name, results_location)
                if latest.results != source.results:
                    raise click.ClickException("The results have changed since. Push again.")
            try:
                pusher.apply_plan(plan)
            finally:
                progress.hide()
                _show_outcome(outdated)
    if any(change.problem for change in plan.changes):
        raise click.exceptions.Exit(1)


def _show_plan(plan: "PushPlan", outdated: list["GradeChange"]) -> None:
    if outdated:
        print_text("\nTo post:", bold=True)
        _show_changes(outdated)
    _show_problems("Not posted", plan.changes)
    print_text()
    if current_count := sum(change.is_current for change in plan.changes):
        print_text(f"Unchanged: {current_count:,}.")
    for note in plan.notes:
        print_text(note)


def _show_outcome(outdated: list["GradeChange"]) -> None:
    from grader.util.text import format_count

    _show_problems("Failed", outdated)
    posted_count = sum(change.is_current for change in outdated)
    summary = f"Posted {format_count(posted_count, 'mark')}, and read each back."
    print_text(summary if outdated else "Nothing to post.")
    if remaining_count := sum(change.needs_post for change in outdated):
        print_text(f"Push again for the other {remaining_count:,}. Nothing is posted twice.")


def _show_problems(heading: str, changes: list["GradeChange"]) -> None:
    changes_by_problem: dict[str, list[GradeChange]] = {}
    for change in changes:
        if change.problem:
            changes_by_problem.setdefault(change.problem, []).append(change)
    for problem, affected in changes_by_problem.items():
        print_text(f"\n{heading}: {problem}", fg="yellow")
        _show_changes(affected)


def _show_changes(changes: list["GradeChange"]) -> None:
    from grader.lms.sync.push import format_mark
    from grader.reporting.student_view import collapse_whitespace

    width = min(max(len(change.display_name) for change in changes), _MAX_NAME_WIDTH)
    for change in changes:
        before, after = format_mark(change.remote.mark), format_mark(change.mark)
        line = f"  {collapse_whitespace(change.display_name):<{width}}  {before:>7} -> {after}"
        if change.needs_post and change.edited_parts:
            line += f"  (overwrites someone's {' and '.join(change.edited_parts)})"
        elif "mark" in change.edited_parts and change.remote_points is not None:
            line += f"  (to keep it, override: {format_mark(change.remote_points)})"
        elif change.needs_post and before == after:
            line += "  (new feedback)"
        print_text(line)
