"""Landlock rules: a guest reads Python and the allowed libraries, and writes only to scratch."""

import ctypes
import os
import stat
from collections.abc import Iterator

from landlock import FSAccess, LandlockError, Ruleset, landlock_abi_version

from grader.sandbox.confinement.import_allowlist import find_stdlib_directories
from grader.sandbox.confinement.interpreter import PACKAGE_DIRECTORY
from grader.sandbox.confinement.policy import READABLE_SYSTEM_PATHS, ConfinementError, Policy

_SITE_DIRECTORY_NAMES = ("site-packages", "dist-packages")
_ABI_1_RIGHTS = (1 << 13) - 1


def restrict_filesystem(policy: Policy, library_paths: list[str], scratch_directory: str) -> None:
    """Apply the rules to this process and to every process that it forks afterwards.

    Raise ConfinementError if the kernel does not support Landlock.
    """
    try:
        ctypes.set_errno(0)  # The landlock package would report a stale errno as its own failure.
        landlock_abi_version()
        handled_rights = FSAccess.all()
        if policy.landlock_abi == 1:
            handled_rights &= _ABI_1_RIGHTS
        ruleset = Ruleset(restrict_rules=handled_rights)
        for path, rights in _generate_rules(policy, library_paths, scratch_directory):
            if not stat.S_ISDIR(os.stat(path).st_mode):
                rights &= FSAccess.all_file()
            ruleset.allow(path, rules=rights & handled_rights)
        ruleset.apply()
    except (LandlockError, ValueError) as error:
        raise ConfinementError("this kernel has no Landlock") from error


def list_system_paths() -> list[str]:
    """Return what a guest may read besides Python's libraries."""
    return [*_find_shared_library_directories(), *READABLE_SYSTEM_PATHS]


def _generate_rules(
    policy: Policy, library_paths: list[str], scratch_directory: str
) -> Iterator[tuple[str, FSAccess]]:
    """Yield each accessible path with the rights that a guest has beneath it."""
    read = FSAccess.READ_FILE | FSAccess.READ_DIR
    write = FSAccess.WRITE_FILE | FSAccess.TRUNCATE
    stdlib = [os.path.realpath(directory) for directory in find_stdlib_directories()]
    private_paths = (*policy.hidden_paths, PACKAGE_DIRECTORY, os.path.dirname(scratch_directory))
    hidden_paths = [os.path.realpath(path) for path in private_paths]
    hidden_paths += [os.path.join(path, name) for path in stdlib for name in _SITE_DIRECTORY_NAMES]
    hidden_paths = [path for path in hidden_paths if os.path.exists(path)]

    for path in {*stdlib, *library_paths, *list_system_paths()}:
        if os.path.exists(path):
            for visible_path in _exclude_hidden_paths(os.path.realpath(path), hidden_paths):
                yield visible_path, read
    for directory in stdlib:
        yield directory, FSAccess.READ_DIR  # The import system lists each directory it searches.
    yield os.devnull, FSAccess.READ_FILE | write
    # No right to create links: the supervisor opens the paths that it finds in this directory.
    create = FSAccess.MAKE_REG | FSAccess.MAKE_DIR
    remove = FSAccess.REMOVE_FILE | FSAccess.REMOVE_DIR
    yield scratch_directory, read | write | create | remove | FSAccess.REFER


def _exclude_hidden_paths(path: str, hidden_paths: list[str]) -> Iterator[str]:
    """Yield paths that together cover `path` except for `hidden_paths`.

    Landlock has no deny rules, so a directory that contains a hidden path is allowed entry by
    entry.
    """
    if path in hidden_paths:
        return
    if not any(hidden_path.startswith(path + os.sep) for hidden_path in hidden_paths):
        yield path
        return
    for entry in os.scandir(path):
        is_other_python = entry.name.startswith("python") and entry.is_dir()
        if not entry.is_symlink() and not is_other_python:
            yield from _exclude_hidden_paths(entry.path, hidden_paths)


def _find_shared_library_directories() -> set[str]:
    """Return the directories of the loaded C libraries, which also hold those loaded later."""
    with open("/proc/self/maps", encoding="utf-8", errors="surrogateescape") as maps:
        paths = {line.rstrip("\n").split(maxsplit=5)[-1] for line in maps}
    return {
        os.path.dirname(path)
        for path in paths
        if os.path.basename(path).startswith("lib")
        and ".so" in path
        and not any(name in path for name in _SITE_DIRECTORY_NAMES)
    }
