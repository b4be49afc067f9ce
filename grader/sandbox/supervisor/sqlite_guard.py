"""Keeps a test's `sqlite3` connection from opening other files for a guest."""

import sys
from contextlib import suppress
from types import BuiltinMethodType

_PRIVATE_DATABASES = ("", ":memory:")
_DIRECTORY_PRAGMAS = ("temp_store_directory", "data_store_directory")
# These would remove the restriction, or load compiled code.
SQLITE_ADMINISTRATION_METHODS = ("set_authorizer", "enable_load_extension", "load_extension")


def restrict_sqlite_connection(value: object) -> None:
    """Deny ATTACH and VACUUM INTO if `value` is a connection, a cursor, or a method of either."""
    sqlite3 = sys.modules.get("sqlite3")
    if sqlite3 is None:
        return
    if type(value) is BuiltinMethodType:
        value = value.__self__
    if issubclass(type(value), sqlite3.Cursor):
        value = sqlite3.Cursor.connection.__get__(value)
    if not issubclass(type(value), sqlite3.Connection):
        return

    def authorize(action: int, argument: str | None, *_: object) -> int:
        is_denied = (action == sqlite3.SQLITE_ATTACH and argument not in _PRIVATE_DATABASES) or (
            action == sqlite3.SQLITE_PRAGMA and str(argument).lower() in _DIRECTORY_PRAGMAS
        )
        return int(sqlite3.SQLITE_DENY if is_denied else sqlite3.SQLITE_OK)

    with suppress(sqlite3.ProgrammingError):  # A closed connection opens nothing.
        sqlite3.Connection.set_authorizer(value, authorize)
