"""Honours pytest's `--capture=sys`, under which a test can call `sys.stdout.getvalue()`."""

from collections.abc import Generator
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import pytest
from _pytest.capture import CaptureIO


class SysCapturePlugin:
    """Gives each phase of a test empty buffers for `sys.stdout` and `sys.stderr`.

    pytest's own capture would hold the streams from collection on, while other suites run.
    """

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_call(self) -> Generator[None, Any, Any]:
        with redirect_stdout(CaptureIO()), redirect_stderr(CaptureIO()):
            return (yield)

    pytest_runtest_setup = pytest_runtest_teardown = pytest_runtest_call


def register_sys_capture(config: Any, arguments: list[str]) -> None:
    """Register the plugin if the teacher's `arguments` select that capture method."""
    if arguments and config._parser.parse_known_args(arguments).capture in ("sys", "tee-sys"):
        config.pluginmanager.register(SysCapturePlugin())
