"""`grader regrade`: ask the staff to look at an exercise's mark again."""

import click

from grader.cli.common import assignment_option, course_option, print_text


@click.command()
@click.argument("exercise_name", metavar="EXERCISE")
@click.option(
    "--reason", metavar="TEXT", help="Why the mark is wrong. By default, it is asked for."
)
@assignment_option
@course_option
def regrade(exercise_name: str, reason: str | None, assignment: str | None) -> None:
    """Ask your teacher to look at an exercise's mark again.

    `grader` shows when it is answered, and `grader feedback` shows the answer.
    """
    from grader.class_api.models import RegradeRequest
    from grader.cli.server_login import create_client, find_current_course, require_login
    from grader.remote.assignments import find_exercise_assignment
    from grader.util.text import escape_unprintable

    client = create_client(require_login(find_current_course()))
    exercise_name = exercise_name.rpartition("/")[2].removesuffix(".py").removesuffix(".ipynb")
    target = find_exercise_assignment(client.fetch_status(), exercise_name, assignment)
    if reason is None:
        reason = click.prompt("Why is the mark wrong?", prompt_suffix=" ")
    client.request_regrade(target.name, RegradeRequest(exercise_name, escape_unprintable(reason)))
    print_text(f"Asked for a regrade of {exercise_name}. `grader feedback` will show the answer.")
