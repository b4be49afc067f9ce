"""`grader mistake`: turns a group of wrong solutions into a known mistake."""

from pathlib import Path

import click

from grader.cli.common import course_option, load_current_course, print_text


@click.command()
@click.argument("exercise_name", metavar="EXERCISE")
@click.argument("group_id", metavar="GROUP")
@click.argument("name", required=False)
@click.option(
    "--results",
    "output_directory",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="A directory that `grader grade` wrote. By default, the last for each assignment.",
)
@course_option
def mistake(
    exercise_name: str, group_id: str, name: str | None, output_directory: Path | None
) -> None:
    """Turn a group of wrong answers into a known mistake.

    The report gives EXERCISE and GROUP. NAME is the new file's name, by default group_GROUP.
    """
    from grader.course.layout import to_module_name
    from grader.engine.engine import ConfinementError
    from grader.grading.group_conversion import convert_group
    from grader.util.errors import UserError

    course = load_current_course()
    [exercise] = course.select_exercises([exercise_name])
    group_id = group_id.strip().lower()
    name = to_module_name(name or f"group_{group_id}")
    try:
        path = convert_group(course, exercise, group_id, name, output_directory)
    except ConfinementError as error:
        raise UserError(
            f"Students' code cannot be confined here ({error}), so none of it was run, and no "
            "mistake was written. Use WSL2 on Windows, or a Linux host whose kernel has Landlock."
        ) from None
    print_text(f"Wrote {path}")
    print_text("It behaves as the group does. It is a student's code: read it, but do not run it.")
    print_text("Replace its TODO docstring with your advice, then run `grader grade` again.")
