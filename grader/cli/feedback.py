"""`grader feedback`: read what the class server has returned."""

from typing import TYPE_CHECKING

import click

from grader.cli.common import course_option, print_text, style_text

if TYPE_CHECKING:
    from grader.class_api.models import AssignmentStatus
    from grader.remote.client import ServerClient


@click.command()
@click.argument("name", metavar="[ASSIGNMENT]", required=False)
@click.option("--assignment", "option_name", hidden=True)  # as the other commands take it
@course_option
def feedback(name: str | None, option_name: str | None) -> None:
    """Read your returned feedback, or the result of your last attempt.

    Without an ASSIGNMENT, it shows every assignment that has either.
    """
    from grader.cli.pager import page_output
    from grader.cli.server_login import create_client, find_current_course, require_login
    from grader.remote.assignments import get_assignment_status

    client = create_client(require_login(find_current_course()))
    status, name = client.fetch_status(), name or option_name
    selected = [get_assignment_status(status, name)] if name else status.assignments
    assignments = [entry for entry in selected if entry.has_feedback or entry.attempts]
    if not assignments:
        print_text("There is no feedback yet. `grader submit` hands in your work.")
        return

    def print_assignments() -> None:
        for index, assignment in enumerate(assignments):
            if index:
                print_text()
            _print_assignment(client, assignment)

    page_output(print_assignments)


def _print_assignment(client: "ServerClient", assignment: "AssignmentStatus") -> None:
    from grader.cli import server_display

    if assignment.has_feedback:
        _print_markdown(client.fetch_feedback(assignment.name).markdown)
    else:
        receipt = assignment.attempts[-1]
        print_text(f"{assignment.title}: not returned yet", bold=True)
        server_display.print_receipt(receipt, assignment.max_attempts)
        server_display.print_submission_result(client.fetch_submission(receipt.id))
    for regrade in assignment.regrades:
        server_display.print_regrade(regrade)


def _print_markdown(markdown: str) -> None:
    from grader.study.lesson_layout import layout_document
    from grader.study.text_layout import get_text_width

    for line in layout_document(markdown, get_text_width()):
        click.echo(style_text(line.text, bold=True) if line.is_heading else style_text(line.text))
