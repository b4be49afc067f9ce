"""Limits a guest's imports to the standard library and the libraries that the policy allows."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder

from grader.sandbox.confinement.distributions import add_dependencies

# Importing these before the fork saves each guest a few milliseconds per module.
PRELOADED_MODULES = (
    "ast bisect collections copy dataclasses decimal fractions functools heapq itertools math "
    "operator random re statistics string typing __future__"
)
# pytest and its dependencies, for a student's own tests. Listed here, since a lookup is slow.
_TEST_MODULES = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")
_BUNDLED_LIBRARIES_SUFFIX = ".libs"  # of the directory that holds a wheel's shared libraries


class AllowlistFinder:
    """A meta path finder for the allowed libraries. It never lists site-packages."""

    def __init__(self, specs: dict[str, ModuleSpec], bundled_directories: list[str]) -> None:
        self.specs = specs
        self._bundled_directories = bundled_directories

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return self.specs.get(name)

    def list_paths(self) -> list[str]:
        """Return the files and directories that importing the allowed libraries reads."""
        paths = [*self._bundled_directories]
        for spec in self.specs.values():
            paths += spec.submodule_search_locations or [spec.origin or ""]
        return [path for path in paths if os.path.exists(path)]


def find_stdlib_directories() -> list[str]:
    """Return the entries of `sys.path` that hold the standard library."""
    stdlib = os.path.dirname(os.__file__)
    paths = dict.fromkeys(sys.path)
    return [path for path in paths if path == stdlib or path.endswith(("lib-dynload", "DLLs"))]


def create_allowlist_finder(libraries: Iterable[str]) -> AllowlistFinder:
    """Return a finder for the installed ones among `libraries` and their dependencies."""
    names = set(libraries)
    if names <= {"numpy"}:  # NumPy has no dependencies, so most courses need no metadata.
        names |= {name + _BUNDLED_LIBRARIES_SUFFIX for name in names}
    else:
        names = add_dependencies(names)
    bundled = [name for name in names if name.endswith(_BUNDLED_LIBRARIES_SUFFIX)]
    directories = [os.path.join(parent, name) for parent in sys.path for name in bundled]
    return AllowlistFinder(_find_specs(filter(str.isidentifier, names)), directories)


def _find_specs(names: Iterable[str]) -> dict[str, ModuleSpec]:
    return {name: spec for name in names if (spec := PathFinder.find_spec(name))}


def restrict_imports(libraries: Iterable[str], preload: Sequence[str]) -> AllowlistFinder:
    """Allow only the standard library, pytest, `libraries` and their dependencies to be imported.

    Import `preload`, whose packages are allowed too, and return the finder that was installed.
    """
    packages = {name.partition(".")[0] for name in preload} - {"grader", *_TEST_MODULES}
    finder = create_allowlist_finder({*libraries, *packages})
    finder.specs |= _find_specs(_TEST_MODULES)
    sys.meta_path.append(finder)
    preload_modules((*PRELOADED_MODULES.split(), *preload), sys.path[:])
    return finder


def preload_modules(names: Sequence[str], search_path: list[str]) -> None:
    """Import `names`, and leave only the standard library on `sys.path`.

    Only this package's modules may use `search_path`. A guest could never read their files.
    """
    own_modules = [name for name in names if name.startswith("grader.")]
    sys.dont_write_bytecode = False
    sys.path[:] = search_path
    for name in own_modules:
        import_module(name)
    sys.path[:] = find_stdlib_directories()
    for name in names:
        with suppress(Exception):  # The guest's own import then raises it again.
            import_module(name)
    if "numpy" in sys.modules:
        import_module("numpy.random")  # NumPy imports it on first use, too late to be seeded.
    if "matplotlib" in sys.modules:
        import_module("matplotlib.font_manager")  # Otherwise each guest builds the font cache.
    if "matplotlib.pyplot" in sys.modules:
        import_module("matplotlib.backends.backend_agg")  # Otherwise each guest's first plot does.
    sys.dont_write_bytecode = True
