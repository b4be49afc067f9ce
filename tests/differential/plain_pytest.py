"""Runs plain pytest in each directory, and writes each test's verdict to `verdicts.json` there.

    python plain_pytest.py DIRECTORY...

Each run is a fork of this process, so the libraries are imported only once.
"""

import gc
import json
import os
import sys
from importlib import import_module
from pathlib import Path

import pytest

PRELOADED_MODULES = ("pandas", "matplotlib.pyplot", "sklearn.linear_model")
PLUGIN_OPTIONS = ("--disable-plugin-autoload", "-p", "asyncio", "-p", "pytest_mock")


class VerdictRecorder:
    def __init__(self):
        self.verdicts = {}

    def pytest_runtest_logreport(self, report):
        name = report.nodeid.partition("::")[2]
        if self.verdicts.get(name, "passed") == "passed":  # Any of three phases can fail a test.
            self.verdicts[name] = report.outcome


def run_pytest(directory):
    os.chdir(directory)
    recorder = VerdictRecorder()
    pytest.main(["--tb=no", "-p", "no:cacheprovider", *PLUGIN_OPTIONS], [recorder])
    Path(directory, "verdicts.json").write_text(json.dumps(recorder.verdicts))


def main(directories):
    for name in PRELOADED_MODULES:
        import_module(name)
    gc.freeze()
    for directory in directories:
        if not os.fork():
            try:
                run_pytest(directory)
            finally:
                os._exit(0)
        os.wait()


if __name__ == "__main__":
    main(sys.argv[1:])
