"""Many calls of one function in a single request."""

import io
import pickle
from collections.abc import Iterable, Iterator
from functools import partial
from pickle import loads
from typing import Any, NamedTuple, NewType

from grader.sandbox.protocol.adapters.registry import find_adapter
from grader.sandbox.protocol.adapters.state_adapter import StateAdapter
from grader.sandbox.protocol.atoms import find_flat_lists

Case = tuple[Any, ...]  # the arguments of one call
BatchCall = NewType("BatchCall", bytes)  # a case, serialized by `pack_case`

# In place of a function's name: each case is one string of statements that ends in an expression.
RUN_STATEMENTS = "<statements>"


class Code:
    """An argument written as source text, such as a function.

    It is evaluated again for each call, in the namespace of the module under test, and is shown
    to the student as written.
    """

    def __init__(self, text: str) -> None:
        self.text = text

    def __repr__(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Code) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


class CallResult(NamedTuple):
    """The result of one call in a batch."""

    value: Any = None
    exception_names: tuple[str, ...] = ()  # see `get_exception_names`; empty if the call returned
    changed_arguments: bool = False
    file: str = ""  # where the exception was raised
    line: int = 0


def pack_case(case: Case) -> BatchCall:
    """Serialize `case` for `run_cases`. Pickle is safe here, since only trusted code writes it."""
    return BatchCall(pickle.dumps((case, find_flat_lists(case) is not None)))


def prepare_calls(cases: Iterable[Case]) -> list[BatchCall]:
    """Serialize `cases` once, for any number of batches."""
    return [pack_case(case) for case in cases]


def run_cases(
    module: Any, function_name: str, packed_cases: Iterable[bytes]
) -> Iterator[tuple[Any, BaseException | None, bool]]:
    """Call the function on each case, and yield (value, exception, changed_arguments)."""
    is_statements = function_name == RUN_STATEMENTS
    function = partial(_run_statements, module) if is_statements else getattr(module, function_name)
    for packed_case in packed_cases:
        case, is_flat = loads(packed_case)
        arguments = case
        if is_flat:
            original = tuple([item.copy() if type(item) is list else item for item in case])
        else:
            original = loads(packed_case)[0]
            arguments = [_evaluate_code(a, module) if type(a) is Code else a for a in case]
        value, error = None, None
        try:
            value = function(*arguments)
        except BaseException as raised:
            error = raised
        yield value, error, not _is_unchanged(case, original, is_flat)


def _run_statements(module: Any, source: str) -> Any:
    """Execute the lines of `source` in a copy of `module`'s namespace. Return the last's value."""
    statements, _, expression = source.rpartition("\n")
    namespace = dict(vars(module))
    exec(statements, namespace)
    return eval(expression, namespace)


def _evaluate_code(code: Code, module: Any) -> Any:
    import math
    import random

    return eval(code.text, {**vars(module), "math": math, "random": random})


def _is_unchanged(case: Case, original: Case, is_flat: bool) -> bool:
    # `==` on two sparse matrices allocates a dense result.
    if is_flat or not any(isinstance(find_adapter(type(a)), StateAdapter) for a in case):
        try:
            if case == original:
                return True
        except (TypeError, ValueError):  # Arrays and pandas' NA have no single truth value.
            pass
    try:
        # NaN does not equal itself.
        return pickle.dumps(case) == pickle.dumps(original) or (
            _serialize_content(case) == _serialize_content(original)
        )
    except Exception:  # `original` was pickled, so the call inserted whatever cannot be.
        return False


class _ContentPickler(pickle.Pickler):
    """Omits the caches and the layout of a library's values. Its output is only compared."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(adapter := find_adapter(type(value)), StateAdapter):
            return tuple, ((adapter.get_content(value),),)
        return NotImplemented


def _serialize_content(case: Case) -> bytes:
    stream = io.BytesIO()
    pickler = _ContentPickler(stream)
    pickler.fast = True  # The output then does not depend on which equal objects are identical.
    pickler.dump(case)
    return stream.getvalue()
