"""The plugin through which `PytestSession` follows pytest's protocol without formatting errors."""

import json
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from grader.runner.docstring_tests import ModuleDocstrings, create_doctest_items


class MemoryCache:
    """Replaces pytest's cache, whose files would carry state from one student to the next."""

    def __init__(self, config: Any) -> None:
        self._config = config
        self._values: dict[str, str] = {}

    def get(self, key: str, default: object) -> Any:
        return json.loads(self._values[key]) if key in self._values else default

    def set(self, key: str, value: object) -> None:
        self._values[key] = json.dumps(value)

    def mkdir(self, name: str) -> Path:
        path: Path = self._config._tmp_path_factory.getbasetemp() / "cache" / name
        path.mkdir(parents=True, exist_ok=True)
        return path


class DriverPlugin:
    """Keeps exceptions as objects, since formatting one would call the student's code."""

    def __init__(self, test_paths: list[Path], docstrings: list[ModuleDocstrings]) -> None:
        self.collection_errors: dict[str, BaseException] = {}  # by filename
        self.errors: list[BaseException] = []  # of the current test
        self.reports: list[pytest.TestReport] = []  # of the current test, after all hooks
        self._test_paths = test_paths
        self._docstrings = docstrings

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: Any) -> None:
        config.addinivalue_line("markers", "timeout(seconds): the time limit of the test")
        config.cache = MemoryCache(config)

    @pytest.fixture
    def cache(self, request: Any) -> Any:
        return request.config.cache

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return None if collection_path in self._test_paths else True

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: Any) -> Generator[None, Any, Any]:
        report = yield
        if report.failed:
            error = report.call.excinfo.value
            self.collection_errors[collector.path.name] = error.__cause__ or error
        return report

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[Any]
    ) -> Generator[None, Any, Any]:
        items[:0] = [
            item for module in self._docstrings for item in create_doctest_items(session, module)
        ]
        return (yield)

    def pytest_runtest_protocol(self, item: Any, nextitem: Any) -> bool:
        """Unlike pytest's, this also survives a KeyboardInterrupt that the solution raises."""
        item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
        if _run_phase(item, "setup").passed:
            _run_phase(item, "call")
        _run_phase(item, "teardown", nextitem=nextitem)
        item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
        return True

    def pytest_runtest_makereport(self, item: Any, call: Any) -> pytest.TestReport:
        outcome: Any = "passed"
        summary: Any = None
        if call.excinfo:
            self.errors.append(call.excinfo.value)
            outcome, summary = "failed", call.excinfo.typename
            if issubclass(call.excinfo.type, pytest.skip.Exception):
                outcome, summary = "skipped", (str(item.path), 0, summary)
        return pytest.TestReport(
            item.nodeid,
            item.location,
            dict.fromkeys(item.keywords, 1),
            outcome=outcome,
            longrepr=summary,
            when=call.when,
            duration=call.duration,
            user_properties=item.user_properties,
        )

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.reports.append(report)

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any, request: Any) -> Generator[None, Any, Any]:
        node = request.node
        name = node.name
        if fixturedef.argname == "tmp_path":
            # It is named after the test, and the guest must not see the test's parameters.
            node.name = getattr(node, "originalname", name)
        try:
            return (yield)
        except BaseException as error:
            # pytest caches only ordinary exceptions. After any other, the fixture stays broken.
            fixturedef.cached_result = None, fixturedef.cache_key(request), (error, None)
            raise
        finally:
            node.name = name


def _run_phase(item: Any, phase: Any, **arguments: Any) -> pytest.TestReport:
    hook = getattr(item.ihook, f"pytest_runtest_{phase}")
    call = pytest.CallInfo.from_call(lambda: hook(item=item, **arguments), phase)
    report: pytest.TestReport = item.ihook.pytest_runtest_makereport(item=item, call=call)
    item.ihook.pytest_runtest_logreport(report=report)
    return report
