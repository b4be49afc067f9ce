"""Finds and reads the pytest.ini, or its equivalent, that applies to a suite."""

import os
import shlex
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

from grader.util.errors import UserError

# The keys of pytest's section in each file, in pytest's order of precedence.
_SECTION_KEYS = {
    "pytest.toml": ("pytest",),
    ".pytest.toml": ("pytest",),
    "pytest.ini": ("pytest",),
    ".pytest.ini": ("pytest",),
    "pyproject.toml": ("tool", "pytest"),
    "tox.ini": ("pytest",),
    "setup.cfg": ("tool:pytest",),
}
PYTEST_SETTINGS_FILENAMES = tuple(_SECTION_KEYS)
# These choose how a run is reported, distributed or resumed, and so change no test's outcome.
_IGNORED_KEYS = ("log_cli", "log_file", "testpaths", "required_plugins")
_IGNORED_OPTIONS = (
    "-n --numprocesses --dist --maxfail --basetemp --rootdir --junitxml --junit-xml --html "
    "--log-file --log-cli-level --timeout-method --session-timeout --cov --cov-report --cov-config "
    "--cov-fail-under"
)
_IGNORED_FLAGS = (
    "--lf --last-failed --ff --failed-first --nf --new-first --sw --stepwise --cache-clear --pdb "
    "--cov-branch --cov-append --no-cov --no-cov-on-fail --self-contained-html"
)


class PytestSettings(NamedTuple):
    path: Path | None = None
    arguments: tuple[str, ...] = ()  # the command line that has the same effect as the file
    test_patterns: tuple[str, ...] = ("test_*.py", "*_test.py")
    doctest_patterns: tuple[str, ...] = ("test*.txt",)
    ignored_patterns: tuple[str, ...] = ()  # of absolute paths
    has_module_doctests: bool = False
    import_directories: tuple[Path, ...] = ()
    timeout_seconds: float = 0.0  # 0 if there is none

    def find_test_files(self, directory: Path) -> list[Path]:
        """Return the test modules and the doctest text files in `directory`, sorted."""
        modules = [p for p in _find_matches(directory, self.test_patterns) if p.suffix == ".py"]
        texts = [
            path
            for path in _find_matches(directory, self.doctest_patterns)
            if path.suffix != ".py" and b">>>" in path.read_bytes()
        ]
        return sorted(
            path
            for path in (*modules, *texts)
            if not any(fnmatch(str(path), pattern) for pattern in self.ignored_patterns)
        )


def find_pytest_settings(suite_directory: Path, is_public: bool = False) -> PytestSettings:
    """Return the nearest settings at or above `suite_directory` in its course. Raises UserError.

    Public checks do not use those in the course's root, since a handout does not carry them.
    """
    for directory in (suite_directory, *suite_directory.parents[: 1 if is_public else 2]):
        for name in _SECTION_KEYS:
            if os.path.isfile(f"{directory}/{name}"):
                path = directory / name
                if (values := _read_section(path)) is not None:
                    try:
                        return _parse_settings(path, values)
                    except ValueError as error:
                        raise UserError(f"has an invalid pytest setting: {error}.", path) from None
    return PytestSettings()


def is_pytest_settings_file(path: Path) -> bool:
    return path.name in _SECTION_KEYS and path.is_file() and _read_section(path) is not None


def _find_matches(directory: Path, patterns: tuple[str, ...]) -> list[Path]:
    """As in pytest, a pattern with a separator matches the end of the whole path."""
    return [
        path
        for path in directory.glob("[!.]*")
        if any(
            fnmatch(str(path), f"*/{p}") if "/" in p else fnmatch(path.name, p) for p in patterns
        )
        if path.is_file()
    ]


def _read_section(path: Path) -> dict[str, Any] | None:
    """Return pytest's section of the file, or None if the file is not for a suite."""
    is_dedicated = "pytest" in path.name
    text = path.read_text("utf-8-sig", "replace")
    if not is_dedicated and "pytest" not in text:
        return None
    section: Any
    try:
        section = _parse_toml(text) if path.suffix == ".toml" else _parse_ini(text, path.name)
    except ValueError as error:
        raise UserError(f"does not parse: {' '.join(str(error).split())}", path) from None
    if section.get("project", {}).get("name") == "levelcheck":
        return None  # It configures the tests of this package, or of a handout.
    for key in _SECTION_KEYS[path.name]:
        section = section.get(key) if isinstance(section, dict) else None
    if not isinstance(section, dict):
        return {} if is_dedicated else None
    return dict(section.get("ini_options", section))


def _parse_toml(text: str) -> dict[str, Any]:
    import tomllib  # Each parser is imported on first use, since most commands need none.

    return tomllib.loads(text)


def _parse_ini(text: str, filename: str) -> dict[str, Any]:
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text, filename)
    except configparser.Error as error:
        raise ValueError(str(error)) from None
    return {name: dict(parser[name]) for name in parser.sections()}


def _parse_settings(path: Path, values: dict[str, Any]) -> PytestSettings:
    """Raises ValueError for an invalid setting."""
    if not values:
        return PytestSettings(path)
    import argparse

    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument(*_IGNORED_OPTIONS.split(), nargs="?")
    parser.add_argument(*_IGNORED_FLAGS.split(), action="store_true")
    parser.add_argument("--timeout", type=float)
    parser.add_argument("--doctest-modules", action="store_true")
    parser.add_argument("--doctest-glob", action="append")
    parser.add_argument("--ignore", "--ignore-glob", action="append", default=[])
    parser.add_argument("--deselect")
    parser.add_argument("-o", "--override-ini", action="append", default=[])
    try:
        options, arguments = parser.parse_known_args(_split_words(values.pop("addopts", "")))
    except argparse.ArgumentError as error:
        raise ValueError(str(error)) from None
    if options.deselect:
        raise ValueError("--deselect is not supported. Use -k, or mark the test with skip")
    values.update(override.split("=", 1) for override in options.override_ini)

    defaults = PytestSettings()
    test_patterns = _split_words(values.pop("python_files", [*defaults.test_patterns]))
    import_directories = _split_words(values.pop("pythonpath", ""))
    timeout_seconds = float(values.pop("timeout", 0) or 0)
    for key, value in values.items():
        if key not in _IGNORED_KEYS:
            text = "\n".join(map(str, value)) if isinstance(value, list) else value
            arguments += ["-o", f"{key}={text}"]
    arguments += ["--doctest-modules"] * options.doctest_modules
    arguments += [f"--doctest-glob={pattern}" for pattern in options.doctest_glob or ()]
    return PytestSettings(
        path,
        tuple(arguments),
        tuple(test_patterns),
        tuple(options.doctest_glob or defaults.doctest_patterns),
        tuple(os.path.normpath(path.parent / pattern) for pattern in options.ignore),
        options.doctest_modules,
        tuple(Path(os.path.normpath(path.parent / name)) for name in import_directories),
        timeout_seconds if options.timeout is None else options.timeout,
    )


def _split_words(value: object) -> list[str]:
    return [*map(str, value)] if isinstance(value, list) else shlex.split(str(value))
