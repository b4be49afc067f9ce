"""The result of grading or checking one exercise. Field names are keys in results.json."""

from typing import Literal

from msgspec import Struct, field

from grader.results.failures import FailureReason, ProblemKind, SandboxRule

TestStatus = Literal["passed", "failed", "timeout", "memory", "crashed", "skipped"]
ExerciseStatus = Literal[
    "passed",
    "failed",
    "missing",
    "error",
    "forbidden",
    "grader_error",
    "untested",  # submitted, for an exercise that has only a rubric
]

FAILING_TEST_STATUSES: frozenset[TestStatus] = frozenset({"failed", "timeout", "memory", "crashed"})


class TestResult(Struct, omit_defaults=True, gc=False):
    """For a hidden test, only `message` can hold a graded input or text that a solution made."""

    __test__ = False

    name: str
    status: TestStatus
    detail: str = ""  # completes "Your code ...", such as "raised IndexError"
    file: str = ""
    line: int = 0
    reason: FailureReason = FailureReason.WRONG_VALUE  # meaningful only if the test failed
    exception_name: str = ""
    missing_name: str = ""
    origin: str = ""  # for `line` of a converted notebook, such as "lab.ipynb, cell 2, line 1"
    # The fraction of its weight that a failed test earned. `omit_defaults` recognizes 0, not 0.0.
    partial_credit: float = 0
    # These are set only for a failed test under `show_test_messages`.
    description: str = ""  # the test's docstring
    message: str = ""  # the author's message for the assertion that failed

    @property
    def has_failed(self) -> bool:
        return self.status in FAILING_TEST_STATUSES


class Trace(Struct, omit_defaults=True):
    """What an example or a public check did, as bounded, escaped lines. Only `check` keeps it."""

    output: list[str] = []
    traceback: list[str] = []


class Example(Struct, omit_defaults=True):
    """A call that the student can paste, on which their code is wrong."""

    call: str  # two calls, joined by "; ", if the first leaves state behind
    actual: str = field(name="got")  # a value, or a phrase such as "raised KeyError"
    expected: str  # a value, or a phrase such as "raises ValueError"
    one_of_several: bool = False  # whether values other than `expected` may be correct
    reason: FailureReason = FailureReason.WRONG_VALUE
    expected_exception: str = ""
    diff: list[str] = []  # of a program's output; `call` is then a shell command
    function: str = ""  # the name of the function that is wrong, if it is known
    returned_none: bool = False
    exception_name: str = ""  # of the exception that the call raised, at `file` and `line`
    file: str = ""
    line: int = 0
    trace: Trace | None = None


class ExerciseResult(Struct):
    status: ExerciseStatus
    score: float | None
    max_score: float
    tests: list[TestResult] = []
    example: Example | None = None
    mistake: str | None = None  # the name of the known mistake that the solution matches
    advice: str = ""  # the known mistake's advice
    cards: list[str] = []  # the IDs of the known mistake's flashcards
    problem: str = ""  # the most useful message for the student, in whole sentences
    notes: list[str] = []  # further messages for the student
    grader_problem: str = ""  # for the teacher only: it may quote the suite
    repeatable: bool = True  # false if the result may differ on another run: never cache it
    problem_kind: ProblemKind = ProblemKind.OTHER
    unimplemented_functions: list[str] = []
    violated_rules: list[SandboxRule] = []  # empty if every test passed
    is_disputed: bool = False  # whether a grader error is due to the confirmation run
    isolation: str = ""  # "same_process" if the solution shared a process with the tests
    group: str | None = None  # one ID for the solutions that are wrong in the same way

    @property
    def needs_feedback(self) -> bool:
        return self.status in ("failed", "error")


class PublicCheck(Struct, omit_defaults=True):
    """The result of one public check. It may show inputs and values, since none is hidden."""

    name: str
    status: TestStatus
    source: str = ""  # the statement that failed
    explanation: str = field(name="happened", default="")  # in whole sentences
    trace: Trace | None = None


class CheckResult(Struct):
    """What `grader check` reports for one exercise.

    If the hidden suite did not run, `result` has no score, and its tests are the public checks.
    """

    result: ExerciseResult
    checks: list[PublicCheck]
    ran_hidden_tests: bool


def create_grader_error(max_score: float, grader_problem: str) -> ExerciseResult:
    """Return the result for work that could not be graded through no fault of the student's."""
    return ExerciseResult(
        "grader_error",
        None,
        max_score,
        problem="This exercise could not be marked. That is not your fault, and it is not a zero.",
        grader_problem=grader_problem,
        repeatable=False,
    )
