"""The command group. Each command is defined in the module of its name, and is imported lazily.

A command's own `--help` must work in a handout, which lacks the teachers' packages, so the
top-level imports of its module are limited to click and `common`.
"""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from grader import __version__
from grader.cli.common import course_option, print_text, verbose_option
from grader.util.errors import InternalError, UserError

# The first sentence of each command's docstring, so that `grader --help` imports no command.
COMMAND_SUMMARIES_BY_HEADING = {
    "For students": {
        "learn": "Read a lesson.",
        "check": "Check your work in exercises/.",
        "hint": "Show the next hint for an exercise.",
        "show": "See a picture drawn by your own code.",
        "reset": "Start an exercise again.",
        "quiz": "Take a level check, and see which goals you have met.",
        "cards": "Study the flashcards that are due, and some new ones.",
        "submit": "Hand in your work: as a zip, or to the class server.",
    },
    "For students with a class server": {
        "login": "Log in to your class's server, to submit and to take its quizzes.",
        "fetch": "Download newly released assignments.",
        "feedback": "Read your returned feedback, or the result of your last attempt.",
        "regrade": "Ask your teacher to look at an exercise's mark again.",
        "logout": "Remove your stored token from this computer.",
    },
    "For teachers: writing": {
        "init": "Copy the bundled course into DIR.",
        "new": "Add a small working exercise called NAME, to edit into your own.",
        "verify": "Prove that references pass, and that stubs and mistakes fail.",
        "release": "Write the students' directory, with nothing secret in it.",
    },
    "For teachers: grading": {
        "grade": "Grade a class, and write marks, feedback and a report.",
        "review": "Mark rubrics and comment on answers, in the browser.",
        "similarity": "Rank pairs of answers that may have been copied.",
        "mistake": "Turn a group of wrong answers into a known mistake.",
        "totals": "Combine each assignment's final marks into a total for the term.",
        "export": "Write marks, feedback, quizzes and more for another system.",
    },
    "For teachers: Canvas and Moodle": {
        "pull": "Fetch the roster and the work from Canvas or Moodle.",
        "push": "Post marks and feedback to Canvas or Moodle.",
    },
    "For teachers: the class server": {
        "tokens": "Issue, list and revoke the class server's tokens.",
        "serve": "Run the class server, where students submit and staff mark.",
    },
}


def list_command_names(heading_prefix: str = "") -> list[str]:
    return [
        name
        for heading, summaries in COMMAND_SUMMARIES_BY_HEADING.items()
        if heading.startswith(heading_prefix)
        for name in summaries
    ]


@contextmanager
def _explain_missing_modules(context: click.Context) -> Iterator[None]:
    """Raise UserError if a teacher's command imports a module that a handout does not install."""
    try:
        yield
    except ModuleNotFoundError:
        from grader.course.bundled import create_handout_engine_error, is_handout_engine

        name = context.invoked_subcommand
        if name in list_command_names("For teachers") and is_handout_engine():
            raise create_handout_engine_error(f"`{name}` command") from None
        raise


class LazyCommandGroup(click.Group):
    """Imports each command on first use, and prints expected errors without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list_command_names()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"grader.cli.{cmd_name}"), cmd_name)
        if not any(parameter.name == "verbose" for parameter in command.params):
            verbose_option(command)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, summaries in COMMAND_SUMMARIES_BY_HEADING.items():
            with formatter.section(heading):
                formatter.write_dl([*summaries.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _explain_missing_modules(ctx):
                return super().invoke(ctx)
        except (UserError, InternalError) as error:
            print_text(f"Error: {error}", err=True)
            ctx.exit(2 if isinstance(error, UserError) else 1)
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # click exits silently on a broken pipe.
            path_prefix = f"{error.filename}: " if error.filename else ""
            print_text(f"Error: {path_prefix}{error.strerror or error}.", err=True)
            ctx.exit(2)


@click.group(
    cls=LazyCommandGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="Levelcheck")
@course_option
@verbose_option
@click.pass_context
def app(context: click.Context) -> None:
    """Levelcheck grades Python exercises, and runs quizzes and flashcards.

    With no command, it shows your progress and what to do next.
    """
    if context.invoked_subcommand is None:
        from grader.cli.home import print_home_screen

        print_home_screen()
