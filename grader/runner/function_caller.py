"""Calls a solution's functions directly, without a test, starting a guest when one is needed."""

from collections.abc import Sequence

from grader.runner.suite import Suite
from grader.runner.workspace import start_guest
from grader.sandbox.protocol.api import BatchCall, CallResult
from grader.sandbox.supervisor.api import SandboxSession, TimeLimits


class FunctionCaller:
    """Its methods raise SandboxFailure if a limit is exceeded, and LoadFailure."""

    def __init__(self, session: SandboxSession, suite: Suite, load_limits: TimeLimits) -> None:
        self._session = session
        self._suite = suite
        self._load_limits = load_limits
        self._generation: int | None = None
        self._functions: dict[tuple[str, str], object] = {}

    def restart(self) -> None:
        """Discard the guest's state. Proxies from earlier calls become unusable."""
        self._generation = None

    def load_function(self, module_name: str, function_name: str) -> object:
        """Return a proxy of the function, or None if the module does not define it."""
        session = self._session
        if self._generation != session.process_generation:
            start_guest(session, self._suite)
            self._functions.clear()
        if (key := (module_name, function_name)) not in self._functions:
            session.start_timer(self._load_limits)
            values = session.load_module(module_name, (function_name,))
            self._functions[key] = values.get(function_name)
            self._generation = session.process_generation  # Loading may have replaced the guest.
        return self._functions[key]

    def call_batch(
        self, module_name: str, function_name: str, calls: Sequence[BatchCall], limits: TimeLimits
    ) -> list[CallResult]:
        """Return one result for each of `calls`. `limits` apply to all of them together."""
        self.load_function(module_name, function_name)
        self._session.start_timer(limits)
        return self._session.call_batch(module_name, function_name, calls)
