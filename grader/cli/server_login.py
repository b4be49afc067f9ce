"""Finds the current user's login, for the commands that use the class server."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import load_current_course
from grader.course.layout import EXERCISES_DIRECTORY, QUIZZES_DIRECTORY
from grader.course.model import Course
from grader.remote.logins import Login, LoginStore
from grader.util.errors import UserError

if TYPE_CHECKING:
    from grader.remote.client import ServerClient


def open_login_store() -> LoginStore:
    return LoginStore(Path(click.get_app_dir("levelcheck", roaming=False)))


def find_current_course() -> Course | None:
    """Return the current course, or None outside any."""
    course = load_current_course(allow_empty=True)
    marker_names = (EXERCISES_DIRECTORY, QUIZZES_DIRECTORY, "course.yaml")
    return course if any((course.root / name).exists() for name in marker_names) else None


def require_login(course: Course | None) -> Login:
    if (login := open_login_store().find_login(course)) is None:
        scope = " for this course" if course else ""
        raise UserError(f"You are not logged in to a class server{scope}. Run `grader login URL`.")
    return login


def create_client(login: Login) -> "ServerClient":
    from grader.remote.client import ServerClient

    return ServerClient(login)
