"""`grader fetch`: download the released assignments from the class server."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import course_option, print_text

if TYPE_CHECKING:
    from grader.handout.update import HandoutUpdate


@click.command()
@click.argument(
    "directory", metavar="[DIR]", required=False, type=click.Path(file_okay=False, path_type=Path)
)
@course_option
def fetch(directory: Path | None) -> None:
    """Download newly released assignments. Your own work stays as it is.

    They go into the current course, or into DIR, which may be new.
    """
    from grader.cli.server_login import (
        create_client,
        find_current_course,
        open_login_store,
        require_login,
    )
    from grader.course.model import load_course
    from grader.handout.record import RECORD_FILENAME
    from grader.handout.update import apply_handout_zip
    from grader.util.errors import UserError

    if directory is None:
        course = find_current_course()
        directory = course.root if course else Path.cwd()
    else:
        course = load_course(directory) if (directory / RECORD_FILENAME).is_file() else None
    login = require_login(course)
    if course is None and any(directory.glob("[!.]*")):
        raise UserError("is not empty. Name a new directory: `grader fetch DIR`.", directory)
    print_text(f"Downloading from {login.server} ...", err=True)
    update = apply_handout_zip(create_client(login).download_handout(), directory)
    if login.student:  # A token from the environment is never stored.
        open_login_store().save_login(login, directory.resolve())
    _print_update(update, directory, is_first_download=course is None)


def _print_update(update: "HandoutUpdate", directory: Path, is_first_download: bool) -> None:
    from grader.cli.wrapping import print_wrapped
    from grader.handout.package import ENGINE_DIRECTORY

    if not any(update):
        print_text("You have everything that is released.")
        return
    title = ", ".join(update.new_assignments) or "the latest files"
    print_text(f"Fetched {title} into {directory}.", bold=True)
    for label, names in (
        ("New", update.added_files),
        ("Updated", update.updated_files),
        ("Kept as you have them, though the server's differ", update.kept_files),
    ):
        if visible_names := [*filter(_is_student_facing, names)]:
            print_wrapped(f"{label}: {', '.join(visible_names)}")
    if "course.yaml" in update.kept_files:
        print_text("To see the new assignments, delete course.yaml and fetch again.")
    if not is_first_download and any(
        name.startswith((f"{ENGINE_DIRECTORY}/", "pyproject.toml"))
        for name in (*update.added_files, *update.updated_files)
    ):
        print_text("The `grader` command has changed too. Run `pip install .` there again.")


def _is_student_facing(name: str) -> bool:
    """Return whether `name` is a file that students open, rather than one that `grader` reads."""
    from grader.course.layout import ABOUT_DIRECTORY, PRACTICE_DIRECTORY
    from grader.handout.package import ENGINE_DIRECTORY

    return {ENGINE_DIRECTORY, ABOUT_DIRECTORY, PRACTICE_DIRECTORY}.isdisjoint(name.split("/")[:2])
