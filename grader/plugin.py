"""What a hidden suite may import. It works under plain pytest too, against the reference.

from grader.plugin import compare

def some_numbers(rng):
    return ([rng.randint(0, 9) for _ in range(rng.randint(0, 8))],)

test_median_of_generated_lists = compare("median", some_numbers, raises=ValueError, weight=3)
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from grader.comparison.equality import same
from grader.comparison.model import CaseGenerator, Comparison, Judge
from grader.comparison.partial_credit import set_reported_score
from grader.sandbox.protocol.api import Code

__all__ = ["Code", "compare", "report_score", "same", "weight"]

_TestFunction = TypeVar("_TestFunction", bound=Callable[..., Any])


def weight(amount: float) -> Callable[[_TestFunction], _TestFunction]:
    """Make a test, or each of its parametrized cases, count `amount` times as much as others."""
    if not 0 <= amount < float("inf"):
        raise ValueError(f"a weight must be 0 or more, not {amount}")

    def set_weight(test: _TestFunction) -> _TestFunction:
        vars(test)["levelcheck_weight"] = float(amount)
        return test

    return set_weight


def report_score(fraction: float) -> None:
    """Give the running test `fraction` of its weight, even if an assertion then fails.

    The last call counts. Plain pytest ignores it, so end the test with an assertion.
    """
    if not 0 <= fraction <= 1:
        raise ValueError(f"report_score() needs a fraction from 0 to 1, not {fraction}")
    set_reported_score(float(fraction))


_apply_weight = weight  # The parameter of `compare` shadows the function.


def compare(
    function: str,
    draw: CaseGenerator,
    *,
    cases: int = 40,
    tolerance: float = 1e-9,
    integers: bool = False,
    raises: type[Exception] | tuple[type[Exception], ...] = (),
    judge: Judge | None = None,
    may_change_arguments: bool = False,
    weight: float = 1,
) -> Callable[[], None]:
    """Return a test that `function` agrees with the reference. Assign it to a `test_` name.

    `draw(rng)` returns the arguments of one call, as a tuple. `integers` rejects a float where
    the reference returns an int. `raises` lists what the reference may raise; a solution must then
    raise the same. `judge(args, got, expected)` decides where several results are correct.
    """
    if not isinstance(function, str):
        raise TypeError(f"compare(): function must be a name in quotes, not {function!r}")
    if cases < 1:
        raise ValueError(f"compare(): cases must be at least 1, not {cases}")
    exception_types = raises if isinstance(raises, tuple) else (raises,)
    comparison = Comparison(
        module=Path(sys._getframe(1).f_globals["__file__"]).parent.name,
        function=function,
        draw=draw,
        case_count=cases,
        tolerance=tolerance,
        integers=integers,
        raises=tuple(exception_type.__name__ for exception_type in exception_types),
        judge=judge,
        may_change_arguments=may_change_arguments,
    )

    def test() -> None:
        comparison.run_under_plain_pytest()

    vars(test)["levelcheck_comparison"] = comparison
    return _apply_weight(weight)(test)
