"""`Comparison`: the settings of one `compare()` test, and its rules for a correct result."""

import pickle
from collections.abc import Callable, Sequence
from importlib import import_module
from random import Random
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

from grader.comparison.equality import same
from grader.comparison.expressions import format_expression
from grader.sandbox.protocol.api import (
    BatchCall,
    CallResult,
    Case,
    get_exception_names,
    pack_case,
    run_cases,
)
from grader.util.log import log_exception

CaseGenerator = Callable[[Random], Case]
Judge = Callable[[Case, Any, Any], bool]


class ReferenceOutputs(NamedTuple):
    """Inputs, and the reference's result for each."""

    cases: list[Case]
    results: list[CallResult]
    calls: Sequence[BatchCall] = ()  # `cases`, prepared for sending to a guest


def _refuse_to_draw(_: Random) -> NoReturn:
    raise TypeError("this Comparison has rules but no input generator")


def format_call(function_name: str, case: Case) -> str:
    return f"{function_name}({', '.join(map(format_expression, case))})"


class Comparison(NamedTuple):
    """See `grader.plugin.compare` for the meaning of the fields."""

    module: str
    function: str
    draw: CaseGenerator = _refuse_to_draw
    case_count: int = 0
    tolerance: float = 1e-9
    integers: bool = False
    raises: Sequence[str] = ()  # exception class names
    judge: Judge | None = None
    may_change_arguments: bool = False

    def get_seed(self, purpose: str) -> str:
        """Return the seed of the inputs for `purpose`. Changing its text changes scores."""
        return f"{purpose} {self.module} {self.function} {getattr(self.draw, '__name__', '')}"

    def draw_case(self, rng: Random) -> Case:
        case = self.draw(rng)
        if not isinstance(case, tuple):
            raise TypeError(f"the generator for {self.function} must return a tuple of arguments")
        return case

    def draw_graded_cases(self) -> list[Case]:
        rng = Random(self.get_seed("graded"))
        return [self.draw_case(rng) for _ in range(self.case_count)]

    def has_illegal_change(self, result: CallResult) -> bool:
        return result.changed_arguments and not self.may_change_arguments

    def is_correct(self, case: Case, actual: CallResult, expected: CallResult) -> bool:
        if self.has_illegal_change(actual):
            return False
        if expected.exception_names or actual.exception_names:
            return any(
                name in actual.exception_names and name in expected.exception_names
                for name in self.raises
            )
        if self.judge is None:
            return same(actual.value, expected.value, self.tolerance, self.integers)
        try:
            # The judge gets copies, since it may modify its arguments.
            case, expected_value = pickle.loads(pickle.dumps((case, expected.value)))
            return bool(self.judge(case, actual.value, expected_value))
        except Exception:  # A judge need not handle a value of the wrong shape.
            log_exception(f"judge a result of {self.function}")
            return False

    def find_wrong_result(
        self, reference: ReferenceOutputs, results: list[CallResult]
    ) -> CallResult | None:
        """Return the first incorrect one of `results`, or None if all are correct."""
        for case, actual, expected in zip(reference.cases, results, reference.results, strict=True):
            if not self.is_correct(case, actual, expected):
                return actual
        return None

    def validate_reference(self, reference: ReferenceOutputs) -> None:
        """Raise AssertionError unless the reference is correct by this comparison's own rules."""
        for case, result in zip(reference.cases, reference.results, strict=True):
            if not self.is_correct(case, result, result):
                raise AssertionError(self._explain_rejection(case, result))
        magnitudes = [abs(r.value) for r in reference.results if type(r.value) is float and r.value]
        if magnitudes and max(magnitudes) <= self.tolerance and not self.judge:
            raise AssertionError(
                f"every answer of {self.function} is within the tolerance of 0, so 0 would pass. "
                "Give a judge that uses math.isclose"
            )
        try:
            pickle.dumps(reference)
        except Exception as error:
            raise AssertionError(f"{self.function} gave an object, not plain data") from error

    def _explain_rejection(self, case: Case, result: CallResult) -> str:
        call = format_call(self.function, case)
        if result.exception_names:
            return f"{call} raised {result.exception_names[0]}, which `raises` omits"
        if self.has_illegal_change(result):
            return f"{call} changed its arguments: see `may_change_arguments`"
        if self.judge:
            self.judge(case, result.value, result.value)  # Its exception is the better message.
            return f"the judge refuses the reference's answer to {call}"
        return f"{call} gave an object, and compare() needs plain data"

    def run_under_plain_pytest(self) -> None:
        """Validate the reference in this process, where no student's solution is involved."""
        cases = self.draw_graded_cases()
        module = import_module(self.module)
        if type(module) is not ModuleType:  # A student's solution would be compared with itself.
            raise TypeError("assign compare(...) to a name that starts test_, and do not call it")
        results = [
            CallResult(value, get_exception_names(type(error)) if error else (), has_changed)
            for value, error, has_changed in run_cases(module, self.function, map(pack_case, cases))
        ]
        self.validate_reference(ReferenceOutputs(cases, results))
