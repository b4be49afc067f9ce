"""Practice data: small inputs, the reference's results, and each known mistake's results."""

from typing import Any, Literal, NamedTuple

from grader.comparison.equality import same
from grader.comparison.model import Comparison
from grader.feedback.signatures import Signature
from grader.sandbox.protocol.api import RUN_STATEMENTS, BatchCall, CallResult, Case, prepare_calls

Comparisons = dict[str, Comparison]  # by test name
MistakeOutputs = dict[int, CallResult]  # a mistake's wrong results, by case index
# How a plain suite compares a result: by `==`, by `same`, or by its truth value.
Equality = Literal["operator", "value", "truth"]


class PracticeCase(NamedTuple):
    argument_text: str
    arguments: Case
    test_name: str  # the comparison that drew it, and whose rules judge it
    expected: CallResult

    def is_correct(self, actual: CallResult, comparisons: Comparisons) -> bool:
        return comparisons[self.test_name].is_correct(self.arguments, actual, self.expected)


class DerivedRules(NamedTuple):
    """What a plain suite accepts from one function. Practice files store the fields by position."""

    equality: Equality
    tolerance: float
    raises: tuple[str, ...]
    may_change_arguments: bool = True

    def create_comparison(self, module: str, function: str) -> Comparison:
        return Comparison(
            module,
            function,
            tolerance=self.tolerance,
            raises=self.raises,
            judge=None if self.equality == "value" else self._judge_value,
            may_change_arguments=self.may_change_arguments,
        )

    def _judge_value(self, _: Case, actual: Any, expected: Any) -> bool:
        if self.equality == "truth":
            return bool(actual) == bool(expected)
        return same(actual, expected, self.tolerance) and _has_same_sequence_types(actual, expected)


def _has_same_sequence_types(actual: Any, expected: Any) -> bool:
    """Return false if one of two values that are the `same` has a list for the other's tuple."""
    types = {type(actual), type(expected)}
    if types == {dict}:
        return all(_has_same_sequence_types(actual[key], item) for key, item in expected.items())
    if types <= {list, tuple}:
        return len(types) == 1 and all(map(_has_same_sequence_types, actual, expected))
    return True


def get_rules_key(name: str) -> str:
    """Return the `test_name` of the cases that are derived for `name`. No test has such a name."""
    return f"derived {name}"


class Derivation(NamedTuple):
    """Describes cases that derive from a plain suite. Practice files store it by position."""

    test_names: tuple[str, ...]  # the tests that call the function or class
    rules: dict[str, DerivedRules]  # by the `test_name` of a case
    runs_statements: bool  # whether each case is one string for RUN_STATEMENTS


class FunctionCases(NamedTuple):
    """The practice data of one function or class."""

    function: str
    cases: list[PracticeCase]  # smallest first
    mistake_outputs: dict[str, MistakeOutputs]  # by mistake name
    cpu_seconds: float  # the reference's, for all cases
    calls: list[BatchCall]  # one for each case
    derivation: Derivation | None = None  # None if the cases come from `compare()`

    @property
    def runs_statements(self) -> bool:
        return self.derivation is not None and self.derivation.runs_statements

    @property
    def called_name(self) -> str:
        """The function name with which a batch runs `calls`."""
        return RUN_STATEMENTS if self.runs_statements else self.function

    def format_call(self, index: int) -> str:
        """Return case `index` as one line that a student can paste."""
        case = self.cases[index]
        if self.runs_statements:
            return str(case.arguments[0]).replace("\n", "; ")
        return f"{self.function}({case.argument_text})"


class Advice(NamedTuple):
    text: str
    cards: tuple[str, ...]


class Practice(NamedTuple):
    functions: list[FunctionCases]
    advice: dict[str, Advice]  # by mistake name


class PracticeSource(NamedTuple):
    """All that feedback needs, from solutions/ or from a handout's practice file."""

    signatures: list[Signature]
    practice: Practice
    comparisons: Comparisons


def create_derived_comparisons(module: str, functions: list[FunctionCases]) -> Comparisons:
    return {
        key: rules.create_comparison(module, cases.function)
        for cases in functions
        if cases.derivation
        for key, rules in cases.derivation.rules.items()
    }


def prepare_practice_calls(cases: list[PracticeCase]) -> list[BatchCall]:
    return prepare_calls(case.arguments for case in cases)
