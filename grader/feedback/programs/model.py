"""Practice data for a program. In a handout, it derives from the public checks."""

from msgspec import Struct


class ProgramInput(Struct, frozen=True, order=True):
    arguments: tuple[str, ...]  # sys.argv[1:]
    stdin: str

    @property
    def text(self) -> str:
        return "\n".join(filter(None, (" ".join(self.arguments), self.stdin.removesuffix("\n"))))


class OutputRules(Struct, frozen=True):
    """What a test accepts in place of the reference's output."""

    tolerated: tuple[str, ...]  # the names of the mutations in `mutations.py` that the test passes
    # None if all of the output is compared. Otherwise, the words and numbers that it must contain.
    required_tokens: tuple[str, ...] | None = None

    @property
    def ignores_prompts(self) -> bool:
        return "prompts" in self.tolerated or self.required_tokens is not None


class ProgramCase(Struct, frozen=True):
    input: ProgramInput
    stdout: str  # the reference's, without prompts if `rules` ignores them
    exit_status: int
    rules: OutputRules


class RecordedCase(Struct, frozen=True):
    """One of the suite's own runs, which is never shown."""

    test_name: str
    case: ProgramCase


class ProgramPractice(Struct, omit_defaults=True):
    program_cases: list[ProgramCase] = []  # shortest first
    recorded_cases: list[RecordedCase] = []
