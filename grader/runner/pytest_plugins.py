"""Selects the pytest plugins that a suite needs, since each costs time at start-up or per test."""

import ast
import re
from collections.abc import Iterable, Sequence
from importlib.util import find_spec

from grader.util.source import FunctionNode, try_parse_source

_WARNING_FILTERS = r"filterwarnings|\s-W|--pythonwarnings"
# Each plugin is loaded only if the suite's source or settings match its pattern.
_BUILTIN_PATTERNS = {
    "logging": r"caplog|[sS]ub[tT]est|\s--log-",
    "legacypath": "tmpdir|fspath|testdir|rootdir",
    "doctest": "doctest|>>>",
    "junitxml": r"record_(property|xml_attribute|testsuite_property)|--junit",
    "threadexception": _WARNING_FILTERS,
    "unraisableexception": _WARNING_FILTERS,
}
_INSTALLED_PATTERNS = {
    "pytest_mock": r"mocker\b",
    "pytest_asyncio.plugin": r"mark\.asyncio|pytest_asyncio|asyncio[_-]mode|unused_(tcp|udp)_port",
    "anyio.pytest_plugin": "anyio",
    "_hypothesis_pytestplugin": r"(from|import) hypothesis|--hypothesis",
}
# These measure, distribute or shuffle tests. The supervisor enforces pytest-timeout's limits.
_EXCLUDED_PACKAGES = ("pytest_timeout", "xdist", "pytest_cov", "pytest_randomly", "random_order")
_KNOWN_MARKS = "parametrize skip skipif xfail usefixtures filterwarnings timeout asyncio anyio"
_KNOWN_ARGUMENTS = (
    "self cls request pytestconfig cache capsys capsysbinary capteesys capfd capfdbinary caplog "
    "monkeypatch recwarn subtests tmp_path tmp_path_factory tmpdir tmpdir_factory mocker"
)


def find_unused_builtin_plugins(text: str) -> tuple[str, ...]:
    return tuple(
        name for name, pattern in _BUILTIN_PATTERNS.items() if not re.search(pattern, text)
    )


def find_installed_plugins(
    text: str, sources: Iterable[bytes], arguments: Sequence[str]
) -> list[str]:
    """Return the modules of the plugins to load. `text` holds both `sources` and `arguments`.

    Nothing says which other plugin provides a name, so a suite that may need one gets them all.
    """
    modules = [
        module
        for module, pattern in _INSTALLED_PATTERNS.items()
        if re.search(pattern, text) and find_spec(module.partition(".")[0])
    ]
    if not (arguments or _has_undefined_name(text, sources)):
        return modules
    from importlib.metadata import entry_points

    blocked_names = re.findall(r"(?:^| )-p ?no:(\S+)", " ".join(arguments))
    return [
        entry.module
        for entry in sorted(entry_points(group="pytest11"), key=lambda entry: entry.name)
        if entry.module in modules or entry.module not in _INSTALLED_PATTERNS
        if entry.name not in blocked_names
        if entry.module.partition(".")[0] not in _EXCLUDED_PACKAGES
    ]


def _has_undefined_name(text: str, sources: Iterable[bytes]) -> bool:
    """Return whether the suite uses a mark or a fixture that neither it nor pytest defines."""
    if set(re.findall(r"\bmark\.(\w+)", text)).difference(_KNOWN_MARKS.split()):
        return True
    if "usefixtures" in text or "getfixturevalue" in text:
        return True
    requested: set[str] = set()
    defined = set(_KNOWN_ARGUMENTS.split())
    for tree in filter(None, map(try_parse_source, sources)):
        for node in ast.walk(tree):
            if isinstance(node, FunctionNode):
                defined.add(node.name)
                if node.name.startswith("test") or node.decorator_list:
                    requested.update(argument.arg for argument in node.args.args)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                defined.update(node.value.replace(",", " ").split())  # as given to parametrize
    return not requested <= defined
