"""logins.json: one user's token for each class server, and which course each belongs to.

The home screen reads it on every run, so this module imports almost nothing.
"""

import json
import os
from pathlib import Path
from typing import NamedTuple

from grader.course.model import Course
from grader.util.errors import UserError

SERVER_VARIABLE = "LEVELCHECK_SERVER"
TOKEN_VARIABLE = "LEVELCHECK_TOKEN"
LOGINS_FILENAME = "logins.json"
_FORMAT_VERSION = 1


class Login(NamedTuple):
    """The field names are stored keys."""

    server: str  # its URL
    token: str
    student: str = ""  # the key; empty if the token comes from the environment
    course: str = ""  # its title
    directories: tuple[str, ...] = ()  # of the courses in which it was used to log in or fetch

    def __repr__(self) -> str:
        return f"Login(server={self.server!r}, student={self.student!r})"


class LoginStore:
    """The logins in the user's configuration `directory`. A course's files never name a server."""

    def __init__(self, directory: Path) -> None:
        self.path = directory / LOGINS_FILENAME

    def list_logins(self) -> list[Login]:
        """Return the logins, the latest first. Raises UserError if the file is invalid."""
        if not os.path.isfile(self.path):
            return []
        try:
            content = json.loads(self.path.read_bytes())
            if content["format"] != _FORMAT_VERSION:
                raise UserError("was written by a newer Levelcheck. Upgrade this one.", self.path)
            return [*map(_parse_login, content["logins"])]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise UserError("is damaged. Delete it, and run `grader login`.", self.path) from None

    def find_login(self, course: Course | None) -> Login | None:
        """Return the login to use in `course`, after the environment's overrides.

        Raises UserError if the environment gives a server or a token that lacks the other.
        """
        server, token = os.environ.get(SERVER_VARIABLE), os.environ.get(TOKEN_VARIABLE)
        if server:
            from grader.remote.addresses import normalize_server_url

            server = normalize_server_url(server)
            if token:
                return Login(server, token)
            for login in self.list_logins():
                if login.server == server:
                    return login
            raise UserError(
                f"{SERVER_VARIABLE} is {server}, to which you are not logged in. "
                f"Run `grader login {server}`, or set {TOKEN_VARIABLE}."
            )
        stored_login = self._select_login(course)
        if token and stored_login is None:
            raise UserError(f"{TOKEN_VARIABLE} is set without a server. Set {SERVER_VARIABLE}.")
        return Login(stored_login.server, token) if token and stored_login else stored_login

    def save_login(self, login: Login, directory: Path | None) -> None:
        """Replace the login for the same server, and make it the one for the course `directory`."""
        new_directories = {str(directory)} if directory else set()
        directories, others = set(new_directories), []
        for other in self.list_logins():
            if other.server == login.server:
                directories.update(other.directories)
            else:
                remaining = tuple(sorted({*other.directories} - new_directories))
                others.append(other._replace(directories=remaining))
        self._write_logins([login._replace(directories=tuple(sorted(directories))), *others])

    def remove_login(self, server: str) -> None:
        self._write_logins([login for login in self.list_logins() if login.server != server])

    def _select_login(self, course: Course | None) -> Login | None:
        """Match by directory, then by title, so that work never goes to another course's server."""
        logins = self.list_logins()
        if course:
            is_untitled = course.title == course.root.name
            logins = [
                *(login for login in logins if str(course.root) in login.directories),
                *(login for login in logins if login.course == course.title),
                *(login for login in logins if is_untitled and not login.directories),
            ]
        return logins[0] if logins else None

    def _write_logins(self, logins: list[Login]) -> None:
        import tempfile

        content = {"format": _FORMAT_VERSION, "logins": [login._asdict() for login in logins]}
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # mkstemp creates a file that only this user can read.
        descriptor, temporary_name = tempfile.mkstemp(dir=self.path.parent, prefix=".")
        try:
            with open(descriptor, "w", encoding="utf-8") as file:
                json.dump(content, file, indent=2)
            os.replace(temporary_name, self.path)
        finally:
            Path(temporary_name).unlink(missing_ok=True)


def _parse_login(entry: object) -> Login:
    match entry:
        case {
            "server": str(server),
            "token": str(token),
            "student": str(student),
            "course": str(course),
            "directories": list(directories),
        }:
            return Login(server, token, student, course, tuple(map(str, directories)))
    raise ValueError("a login lacks a field")
