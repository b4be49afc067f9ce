"""`CallForm`: how a test writes a call, apart from the values of its arguments."""

import sys
from typing import NamedTuple, Self

from grader.feedback.derived.domain import is_supported
from grader.runner.call_recorder import RecordedCall
from grader.sandbox.protocol.api import Case

_MAX_INPUT_LENGTH = 2000  # characters of its repr; larger inputs are performance tests
_ARRAY_DTYPES = ("int64", "float64", "bool")  # those that `numpy.array` infers from a list


class CallForm(NamedTuple):
    name: str  # without its class
    positional_count: int
    keywords: tuple[str, ...]
    array_indices: tuple[int, ...]  # of the arguments that are arrays, and are varied as lists

    @classmethod
    def split_call(cls, call: RecordedCall) -> tuple[Self, Case] | None:
        """Return the form and the values of `call`, unless they cannot be varied."""
        if call.values is None:
            return None
        array_type = getattr(sys.modules.get("numpy"), "ndarray", None)
        indices = [
            index
            for index, value in enumerate(call.values)
            if type(value) is array_type and value.size and str(value.dtype) in _ARRAY_DTYPES
        ]
        values = tuple(v.tolist() if i in indices else v for i, v in enumerate(call.values))
        try:
            if len(repr(values)) > _MAX_INPUT_LENGTH or not is_supported(values):
                return None
        except (ValueError, RecursionError):  # An integer has too many digits, or a list a cycle.
            return None
        name = call.function.rpartition(".")[2]
        return cls(name, call.positional_count, call.keywords, (*indices,)), values

    def restore_arrays(self, values: Case) -> Case:
        return tuple(
            sys.modules["numpy"].array(value) if index in self.array_indices else value
            for index, value in enumerate(values)
        )

    def format_call(self, values: Case) -> str:
        prefixes = [""] * self.positional_count + [f"{keyword}=" for keyword in self.keywords]
        arguments = (f"{prefix}{value!r}" for prefix, value in zip(prefixes, values, strict=True))
        return f"{self.name}({', '.join(arguments)})"
