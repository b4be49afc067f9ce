"""Options shared by the commands, course lookup, and printing with control characters escaped."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.util.log import configure_log
from grader.util.text import escape_unprintable

if TYPE_CHECKING:
    from grader.course.model import Course

_COURSE_DIRECTORY_KEY = "grader.course"  # in click.Context.meta, which subcommands share


def _store_course_directory(
    context: click.Context, _parameter: click.Parameter, directory: Path | None
) -> None:
    if directory is not None:
        context.meta[_COURSE_DIRECTORY_KEY] = directory


course_option = click.option(
    "--course",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    callback=_store_course_directory,
    expose_value=False,
    help="The course's directory. By default, the nearest one from here upward.",
)


def _enable_log(_context: click.Context, _parameter: click.Parameter, is_verbose: bool) -> None:
    if is_verbose:
        configure_log(sys.stderr)


verbose_option = click.option(
    "--verbose",
    is_flag=True,
    callback=_enable_log,
    expose_value=False,
    help="Print the debug log to standard error.",
)
assignment_option = click.option(
    "--assignment", metavar="NAME", help="Only this assignment, and not the whole course."
)


def load_current_course(allow_empty: bool = False) -> "Course":
    """Return the course that --course names, or else the nearest from the working directory up.

    If there is none, `allow_empty` returns an empty course instead of raising UserError.
    """
    from grader.course.model import find_course

    return find_course(click.get_current_context().meta.get(_COURSE_DIRECTORY_KEY), allow_empty)


def load_study_course() -> "Course":
    """Like `load_current_course`, but starts faster. It is for commands that compute no score."""
    from grader.course.layout import STATE_DIRECTORY
    from grader.course.model import load_course
    from grader.course.settings_cache import SettingsCache

    root = find_current_course_root()
    cache = SettingsCache(root / STATE_DIRECTORY)
    course = load_course(root, cache.read_yaml)
    cache.save()
    return course


def find_current_course_root() -> Path:
    """Return the directory of the course that `load_current_course` loads, which may be broken."""
    from grader.course.model import find_course_root

    return find_course_root(click.get_current_context().meta.get(_COURSE_DIRECTORY_KEY))


def style_text(text: str, **style: Any) -> str:
    """Return `text` with control characters escaped, and `style` applied as by `click.style`.

    To print a line that mixes styles, join the results and pass them to `click.echo`.
    """
    escaped_text = escape_unprintable(text)
    return click.style(escaped_text, **style) if style else escaped_text


def print_text(text: str = "", *, err: bool = False, **style: Any) -> None:
    """Print `text` with control characters escaped: to stderr if `err`, or else to stdout."""
    click.echo(style_text(text, **style), err=err)
