"""Finds what installed libraries depend on. The first zygote does so when it starts.

It reads the metadata files directly, since merely importing `importlib.metadata` takes longer.
"""

import os
import re
import sys
from contextlib import suppress

_METADATA_SUFFIXES = (".dist-info", ".egg-info")
_TOP_LEVEL_PATTERN = r"\n(\w+\.libs(?=/)|\w+(?=/|\.py,|[.\w-]*\.(?:so|pyd),))"


def add_dependencies(modules: set[str]) -> set[str]:
    """Return `modules`, and the top-level names in their distributions and all that they require.

    A name that ends in ".libs" is a directory that holds a wheel's shared libraries.
    """
    paths = _find_metadata_directories()
    pending = [name for name in map(_normalize_name, modules) if name in paths]
    if others := modules.difference(*(_list_top_level_names(paths[name]) for name in pending)):
        pending += [name for name, path in paths.items() if others & _list_top_level_names(path)]
    names = set(modules)
    while pending:
        if path := paths.pop(pending.pop(), None):
            names |= _list_top_level_names(path)
            pending += map(_normalize_name, _list_requirements(path))
    return names


def _find_metadata_directories() -> dict[str, str]:
    """Return the path of each distribution's metadata, by its normalized name."""
    paths: dict[str, str] = {}
    for directory in filter(os.path.isdir, sys.path):
        with suppress(PermissionError):  # Python cannot import from it either.
            for entry in os.listdir(directory):
                if entry.endswith(_METADATA_SUFFIXES):
                    name = os.path.splitext(entry)[0].partition("-")[0]
                    paths.setdefault(_normalize_name(name), os.path.join(directory, entry))
    return paths


def _list_top_level_names(path: str) -> set[str]:
    names = re.findall(_TOP_LEVEL_PATTERN, "\n" + _read_metadata(path, "RECORD"))
    return {*names, *_read_metadata(path, "top_level.txt").split()} - {"__pycache__"}


def _list_requirements(path: str) -> list[str]:
    """Return the requirements of the distribution at `path`, except those of its extras."""
    headers = _read_metadata(path, "METADATA").partition("\n\n")[0]
    lines = re.findall(r"\nRequires-Dist: *(.*)", headers)
    # An egg lists each extra in a section `[name]`, and conditional requirements in `[:marker]`.
    lines += re.sub(r"(?m)^\[\w[^[]*", "", _read_metadata(path, "requires.txt")).splitlines()
    return [line for line in lines if "extra ==" not in line]


def _read_metadata(path: str, filename: str) -> str:
    try:
        with open(os.path.join(path, filename), encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:  # Each format has only some of the files.
        return ""


def _normalize_name(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()
