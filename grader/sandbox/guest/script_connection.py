"""Extends the guest's connection to tests that run a script in their own process."""

import os
from typing import Any

from grader.sandbox.guest.connection import GuestConnection
from grader.sandbox.protocol.connection import Body
from grader.sandbox.protocol.program import ScriptOperation


class ScriptConnection(GuestConnection):
    """Also performs each `ScriptOperation`."""

    def _perform_operation(self, operation: str, arguments: Body) -> Any:
        if operation == ScriptOperation.RUN_PATH:
            from runpy import run_path

            path, run_name, initial_globals = arguments
            namespace = run_path(path, dict(initial_globals), run_name)
            return tuple(namespace), lambda name: namespace[name]
        if operation == ScriptOperation.PROPAGATE_ERRORS:
            propagates_errors, definitions_only = arguments
            self._importer.skips_failed_statements = not propagates_errors
            self._importer.definitions_only = definitions_only
            return None
        if operation == ScriptOperation.CHANGE_DIRECTORY:
            return os.chdir(*arguments)
        return super()._perform_operation(operation, arguments)
