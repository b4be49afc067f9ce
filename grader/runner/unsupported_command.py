"""The failure of a test that starts something which cannot run in the sandbox."""

from grader.sandbox.supervisor.api import SandboxFailure


class UnsupportedCommandError(SandboxFailure):
    """`problem` completes "The test ...". It may quote hidden inputs, so `message` omits it."""

    def __init__(self, problem: str) -> None:
        super().__init__("failed", "led the test to a command that the sandbox does not support")
        self.problem = problem

    def __str__(self) -> str:
        return f"the test {self.problem}"
