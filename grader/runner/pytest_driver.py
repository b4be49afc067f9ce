"""Collects a suite's tests once, and runs them one by one."""

import inspect
import os
import unittest
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import pytest
from _pytest.config import _prepareconfig, default_plugins
from _pytest.skipping import evaluate_xfail_marks
from _pytest.warnings import catch_warnings_for_item

from grader.comparison.model import Comparison
from grader.comparison.partial_credit import take_reported_score
from grader.runner.docstring_tests import ModuleDocstrings
from grader.runner.hypothesis_settings import pin_hypothesis_settings
from grader.runner.pytest_hooks import DriverPlugin
from grader.runner.sys_capture import register_sys_capture
from grader.runner.test_id import TestId
from grader.util.log import log_and_suppress

_DISABLED_PLUGINS = (
    *("cacheprovider", "faulthandler", "pastebin", "setuponly", "setupplan", "stepwise"),
)
_RARE_PLUGINS = ("doctest", "junitxml")
# The driver replaces what these hooks control.
_UNSUPPORTED_HOOKS = (
    *("pytest_cmdline_main", "pytest_collection", "pytest_runtestloop"),
    *("pytest_collect_file", "pytest_collect_directory"),
)
_SKIP_EXCEPTIONS = (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest)


class PytestOptions(NamedTuple):
    """How to configure pytest for one suite. It is plain data, which a guest can get too."""

    arguments: list[str]
    unused_plugins: list[str]  # built-in ones
    plugins: list[str]  # the modules of installed ones
    timeout_seconds: float
    docstrings: list[ModuleDocstrings]


class CollectedTest(NamedTuple):
    id: TestId
    weight: float = 1.0
    timeout_seconds: float = 0.0  # from a mark or a setting; 0 if there is none
    is_strict_xfail: bool = False  # expected to fail, and `strict` or `raises` can make that fail
    item: Any = None  # pytest's Item
    function: Any = None
    # Set if pytest would do nothing but call `function` with these arguments.
    direct_arguments: dict[str, Any] | None = None

    @property
    def comparison(self) -> Comparison | None:
        return getattr(self.function, "levelcheck_comparison", None)


class TestRun(NamedTuple):
    error: BaseException | None  # what failed or skipped the test, or None if it passed
    partial_credit: float = 0.0  # the fraction that a failed test reported


def import_pytest_plugins(include_rare: bool = False) -> None:
    """Import the built-in plugins now, so that processes forked later need not."""
    for name in default_plugins:
        if name not in _DISABLED_PLUGINS and (include_rare or name not in _RARE_PLUGINS):
            import_module(f"_pytest.{name}")


def is_skip(error: BaseException | None) -> bool:
    return isinstance(error, _SKIP_EXCEPTIONS)


class PytestSession:
    """One pytest session over the test files of one suite."""

    def __init__(self, test_paths: list[Path], top_directory: Path, options: PytestOptions) -> None:
        """Collect `test_paths`. `top_directory` is the highest whose conftest.py applies."""
        self._options = options
        self._plugin = DriverPlugin(test_paths, options.docstrings)
        self._config = config = self._create_config(test_paths, top_directory)
        self._hook_names = {
            name
            for conftest in config.pluginmanager._conftest_plugins
            for name in vars(conftest)
            if name.startswith("pytest_")
        }
        if unsupported := sorted(self._hook_names.intersection(_UNSUPPORTED_HOOKS)):
            raise pytest.UsageError(f"the hook {unsupported[0]} in conftest.py is not supported")
        config._do_configure()
        register_sys_capture(config, options.arguments)
        config.pluginmanager.unregister(name="terminalreporter")
        self._session: Any = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=self._session)
        # Bare names, since pytest parses [, :: and $ in a path as its own syntax.
        filenames = [
            path.name
            for path in test_paths
            if not config.hook.pytest_ignore_collect(collection_path=path, config=config)
        ]
        with catch_warnings_for_item(config, config.hook, "collect", None):
            self._session.perform_collect(filenames)
        self.collection_errors = self._plugin.collection_errors  # by filename
        self.tests = self._describe_items(self._session.items)
        # The next item that uses fixtures decides which ones a test's teardown keeps.
        self._next_items: dict[TestId, Any] = {}
        next_item = None
        for test in reversed(self.tests):
            self._next_items[test.id] = next_item
            next_item = test.item if test.direct_arguments is None else next_item

    def _create_config(self, test_paths: list[Path], top_directory: Path) -> Any:
        options, directory = self._options, test_paths[0].parent
        if "_hypothesis_pytestplugin" in options.plugins:
            pin_hypothesis_settings()
        # pytest lists every directory below this one, which would include all other exercises.
        if not (top_directory / "conftest.py").is_file():
            top_directory = directory
        arguments = [
            *options.arguments,
            *("-c", os.devnull, "--rootdir=."),
            f"--confcutdir={os.path.relpath(top_directory, directory)}",
            *("-s", "--tb=no", "--assert=plain", "--import-mode=importlib", "--maxfail=0"),
            "--disable-plugin-autoload",
            *(f"-pno:{name}" for name in (*_DISABLED_PLUGINS, *options.unused_plugins)),
            *(f"-p{name}" for name in options.plugins),
            *(path.name for path in test_paths),
        ]
        with chdir(directory):
            return _prepareconfig(arguments, [self._plugin])

    def _describe_items(self, items: list[Any]) -> list[CollectedTest]:
        options = self._options
        is_customized = bool(self._hook_names or options.plugins or options.arguments)
        functions = [getattr(item, "function", None) for item in items]
        # With gradescope-utils, a test without a weight is worth nothing.
        default_weight = float(not any(hasattr(function, "__weight__") for function in functions))
        case_counts: Counter[tuple[str, str]] = Counter()
        tests = []
        for item, function in zip(items, functions, strict=True):
            classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
            name = getattr(item, "originalname", item.name)
            file_and_function = item.path.name, "::".join([*classes, name])
            case_counts[file_and_function] += hasattr(item, "callspec")
            marks = {mark.name for mark in item.iter_markers()}
            is_plain = not is_customized and not classes and marks <= {"parametrize", "timeout"}
            xfail = evaluate_xfail_marks(item) if "xfail" in marks else None
            tests.append(
                CollectedTest(
                    TestId(*file_and_function, case_counts[file_and_function]),
                    _get_weight(function, default_weight),
                    _get_timeout_seconds(item, options.timeout_seconds),
                    bool(xfail and xfail.run and (xfail.strict or xfail.raises)),
                    item,
                    function,
                    _get_direct_arguments(item) if is_plain else None,
                )
            )
        return tests

    def run_test(self, test: CollectedTest, body: Callable[[], None] | None = None) -> TestRun:
        """`body` replaces the test function, within the test's marks and fixtures."""
        take_reported_score()
        error: BaseException | None = None
        try:
            if test.direct_arguments is None:
                error = self._run_protocol(test, body)
            else:
                (body or test.function)(**test.direct_arguments)
        except BaseException as raised:
            error = raised
        fraction = _take_score(test.function)
        if fraction is None or is_skip(error) or (error is None and fraction == 1):
            return TestRun(error)
        if error is None:
            error = pytest.fail.Exception(f"the test reported a score of {fraction:g} out of 1")
        return TestRun(error, fraction)

    def _run_protocol(
        self, test: CollectedTest, body: Callable[[], None] | None
    ) -> BaseException | None:
        item, plugin = test.item, self._plugin
        if body:
            item.obj = body
        # The previous teardown kept the fixtures of its next item, which may not have been run.
        self._finalize_fixtures(item)
        plugin.errors, plugin.reports = [], []
        item.ihook.pytest_runtest_protocol(item=item, nextitem=self._next_items[test.id])
        item.funcargs = None
        if failed_report := next((report for report in plugin.reports if report.failed), None):
            errors = [error for error in plugin.errors if not is_skip(error)]
            return errors[0] if errors else pytest.fail.Exception(str(failed_report.longrepr))
        if any(report.skipped or hasattr(report, "wasxfail") for report in plugin.reports):
            return pytest.skip.Exception("skipped, or expected to fail")
        return None

    def _finalize_fixtures(self, next_item: Any) -> None:
        """Finalize all but those that `next_item`, which may be None, shares."""
        state = self._session._setupstate
        needed_nodes = next_item.listchain() if next_item else []
        while any(node not in needed_nodes for node in state.stack):
            with log_and_suppress(BaseException, action="finalize a fixture"):
                state.teardown_exact(next_item)

    def tear_down(self) -> None:
        """Finalize every fixture and forget the temporary directory, so that both are recreated."""
        self._finalize_fixtures(None)
        self._config._tmp_path_factory._basetemp = None


def _get_weight(function: Any, default: float) -> float:
    weight = float(getattr(function, "levelcheck_weight", getattr(function, "__weight__", default)))
    if not 0 <= weight < float("inf"):
        raise pytest.UsageError(f"the weight of {function.__name__} must be 0 or more: {weight:g}")
    return weight


def _get_timeout_seconds(item: Any, default: float) -> float:
    mark = item.get_closest_marker("timeout")
    value = mark and (mark.args[0] if mark.args else mark.kwargs.get("timeout"))
    return max(0.0, default if value is None else float(value))


def _take_score(function: Any) -> float | None:
    """Return the fraction from `report_score` or gradescope-utils' `set_score`, and forget it."""
    fraction = take_reported_score()
    for wrapper in _iter_wrappers(function):
        if (score := vars(wrapper).pop("__score__", None)) is not None:
            weight = vars(wrapper).get("__weight__")
            fraction = min(1.0, max(0.0, float(score) / weight)) if weight else None
    return fraction


def _iter_wrappers(function: Any) -> Iterator[Any]:
    while inspect.isfunction(function):
        yield function
        function = vars(function).get("__wrapped__")


def _get_direct_arguments(item: Any) -> dict[str, Any] | None:
    """Return the parameters of a synchronous test function that uses no fixture, or else None."""
    if type(item) is not pytest.Function:
        return None
    if inspect.iscoroutinefunction(item.function) or inspect.isasyncgenfunction(item.function):
        return None
    fixture_info = item._fixtureinfo
    for name in fixture_info.names_closure:
        definitions = fixture_info.name2fixturedefs.get(name)
        if not definitions or definitions[-1].func.__name__ != "get_direct_param_fixture_func":
            return None
    return {name: item.callspec.params[name] for name in fixture_info.argnames}
