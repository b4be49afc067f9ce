"""External inputs of a result, and how to read the current state of each."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from hashlib import blake2b
from importlib.machinery import all_suffixes

# Bound at import, because suites patch the os module.
from os import close, fsencode, listdir, lstat, read, readlink, scandir, stat
from os import open as open_descriptor
from stat import S_IFMT, S_ISLNK, S_ISREG
from typing import Literal, NamedTuple

Kind = Literal[
    "content",  # of the file `name`
    "signature",  # the stat signature of `name`, for files too numerous to hash
    "status",  # the existence, type, size and link target of `name`
    "listing",  # the entry names in the directory `name`
    "module",  # which files could provide the module at the extensionless path `name`
    "tree",  # the stat signature of every file under `name`
    "variable",  # the environment variable `name`, or all variable names if it is empty
    "untracked",  # an input that cannot be observed, so it never counts as unchanged
]

ALL_EXERCISES = ""  # the scope of dependencies that every exercise shares
IGNORED_NAMES = frozenset({"__pycache__", ".pytest_cache", ".hypothesis", ".DS_Store", ".git"})
PACKAGE_DIRECTORY_NAMES = frozenset({"site-packages", "dist-packages"})
_MAX_HASHED_BYTES = 2**20
_MODULE_SUFFIXES = ("", f"{os.sep}__init__.py", *all_suffixes())


class Dependency(NamedTuple):
    kind: Kind
    name: str
    state: str  # as `read_state` returned it when the input was used
    # Python, Levelcheck, its own libraries or the environment, as opposed to the teacher's files.
    is_runtime: bool = False


Dependencies = frozenset[Dependency]
_TreeEntry = tuple[str, tuple[int, ...]]  # a path and its stat signature


def read_state(kind: Kind, name: str, environment: Mapping[str, str]) -> str:
    """Return a string that changes when the input does. An OSError is a state too."""
    if kind == "variable":
        return _hash_value(environment.get(name) if name else sorted(environment))
    try:
        return "" if kind == "untracked" else _hash_value(_READERS[kind](name))
    except OSError as error:
        return f"errno {error.errno}"


def read_portable_tree_state(path: str, excluded_paths: Collection[str]) -> str:
    """Like a "tree" state, but of sizes and modification times only, which a copy preserves."""
    return _hash_value([(name, value[:2]) for name, value in _read_tree(path, excluded_paths)])


def _hash_value(value: object) -> str:
    content = value if isinstance(value, bytes) else fsencode(ascii(value))
    return blake2b(content, digest_size=12).hexdigest()


def _read_signature(path: str) -> tuple[int, ...]:
    status = stat(path)
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def _read_content(path: str) -> object:
    status = stat(path)
    if not S_ISREG(status.st_mode):
        return S_IFMT(status.st_mode)
    if status.st_size > _MAX_HASHED_BYTES:
        return _read_signature(path)
    descriptor = open_descriptor(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        return read(descriptor, status.st_size + 1)
    finally:
        close(descriptor)


def _read_status(path: str) -> tuple[int, int, str]:
    status = stat(path)
    link_target = readlink(path) if S_ISLNK(lstat(path).st_mode) else ""
    return S_IFMT(status.st_mode), status.st_size if S_ISREG(status.st_mode) else 0, link_target


def _read_listing(path: str) -> list[str]:
    return sorted(name for name in listdir(path) if name not in IGNORED_NAMES)


def _find_module_suffixes(path: str) -> list[str]:
    suffixes = []
    for suffix in _MODULE_SUFFIXES:
        with suppress(OSError):
            stat(path + suffix)
            suffixes.append(suffix)
    return suffixes


def _read_tree(root: str, excluded_paths: Collection[str] = ()) -> list[_TreeEntry]:
    visited_directories: set[tuple[int, int]] = set()  # Symbolic links may form a cycle.
    skipped_names = IGNORED_NAMES | PACKAGE_DIRECTORY_NAMES

    def walk(directory: str) -> Iterator[_TreeEntry]:
        status = stat(directory)
        if (identity := (status.st_dev, status.st_ino)) in visited_directories:
            return
        visited_directories.add(identity)
        with scandir(directory) as entries:
            for entry in entries:
                if entry.name in skipped_names or entry.path in excluded_paths:
                    continue
                try:
                    if entry.is_dir():
                        yield from walk(entry.path)
                    else:
                        yield entry.path, _read_signature(entry.path)
                except OSError as error:
                    yield entry.path, (error.errno or 0,)

    return sorted(walk(root)) if os.path.isdir(root) else [(root, _read_signature(root))]


_READERS: dict[Kind, Callable[[str], object]] = {
    "content": _read_content,
    "signature": _read_signature,
    "status": _read_status,
    "listing": _read_listing,
    "module": _find_module_suffixes,
    "tree": _read_tree,
}
