"""Practice data as JSON. It holds inputs and results, and none of the teacher's code."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct, field

from grader.comparison.equality import same
from grader.comparison.model import Comparison, Judge
from grader.course.exercise import Exercise
from grader.feedback.case_pool import format_case
from grader.feedback.practice import (
    Advice,
    Derivation,
    FunctionCases,
    Practice,
    PracticeCase,
    PracticeSource,
    create_derived_comparisons,
    prepare_practice_calls,
)
from grader.feedback.signatures import Signature
from grader.sandbox.protocol.api import CallResult, Case, ProtocolError, decode_value, encode_value
from grader.util.errors import UserError
from grader.util.log import log_exception

FORMAT = 1
DECODING_ERRORS = (ValueError, LookupError, TypeError, RecursionError, ProtocolError)


class StoredRules(Struct):
    """A Comparison without its generator and its judge, which could reveal a solution."""

    function: str
    tolerance: float
    integers: bool
    raises: Sequence[str]
    may_change_arguments: bool
    has_judge: bool = field(name="judge")


class StoredFunction(Struct):
    function: str
    cpu_seconds: float = field(name="cpu")
    # Encoded tuples of (comparison index, arguments, value, exception names, changed arguments).
    cases: list[Any] = field(name="items")
    # Encoded tuples of (case index, value, exception names, changed arguments), by mistake name.
    mistakes: dict[str, list[Any]]


class StoredDerivedFunction(Struct):
    derivation: Derivation
    cases: StoredFunction  # Its comparison indices refer to `derivation.rules`.


class StoredPractice(Struct, omit_defaults=True):
    functions: list[StoredFunction] = field(name="drills")
    advice: dict[str, Advice]
    derived: list[StoredDerivedFunction] = []


class _Header(Struct):
    format: int


class _Interface(Struct):
    signatures: list[Signature] = field(name="outline")
    rules: list[StoredRules]


def encode_json(*parts: Struct) -> bytes:
    """Return one JSON object with the fields of all `parts`."""
    import json  # msgspec would write infinity and NaN as null.

    fields = {key: value for part in parts for key, value in msgspec.to_builtins(part).items()}
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


def decode_json(content: bytes) -> Any:
    import json

    return json.loads(content)


def encode_practice_file(source: PracticeSource, *extra_parts: Struct) -> bytes:
    derived = create_derived_comparisons("", source.practice.functions)
    comparisons = {key: c for key, c in source.comparisons.items() if key not in derived}
    rules = [
        StoredRules(
            c.function, c.tolerance, c.integers, c.raises, c.may_change_arguments, bool(c.judge)
        )
        for c in comparisons.values()
    ]
    practice = to_stored_practice(source.practice, [*comparisons])
    return encode_json(
        _Header(FORMAT), _Interface(source.signatures, rules), practice, *extra_parts
    )


def read_practice_file(exercise: Exercise) -> PracticeSource:
    """Return a handout's practice data for `exercise`, which is empty if it has no such file."""
    path = exercise.practice_path
    if not path.is_file():
        return PracticeSource([], Practice([], {}), {})
    try:
        data = decode_json(path.read_bytes())
        if msgspec.convert(data, _Header).format != FORMAT:
            raise UserError("is for another version of Levelcheck. Install the handout's.", path)
        interface = msgspec.convert(data, _Interface)
        rules_by_test = {str(index): rules for index, rules in enumerate(interface.rules)}
        practice = from_stored_practice(msgspec.convert(data, StoredPractice), [*rules_by_test])
    except (*DECODING_ERRORS, msgspec.ValidationError) as error:
        raise UserError(
            "is damaged. Copy it again from the handout, or delete it.", path
        ) from error
    comparisons = {
        test_name: Comparison(
            exercise.name,
            rules.function,
            tolerance=rules.tolerance,
            integers=rules.integers,
            raises=rules.raises,
            judge=_create_substitute_judge(practice, test_name, rules) if rules.has_judge else None,
            may_change_arguments=rules.may_change_arguments,
        )
        for test_name, rules in rules_by_test.items()
    }
    comparisons |= create_derived_comparisons(exercise.name, practice.functions)
    return PracticeSource(interface.signatures, practice, comparisons)


def _create_substitute_judge(practice: Practice, test_name: str, rules: StoredRules) -> Judge:
    """Return a judge that rejects only the known mistakes' values, which the real one rejected."""
    rejected_values: dict[str, list[Any]] = {}
    for function in practice.functions:
        for outputs in function.mistake_outputs.values():
            for index, result in outputs.items():
                case = function.cases[index]
                has_illegal_change = result.changed_arguments and not rules.may_change_arguments
                if case.test_name == test_name and not (
                    result.exception_names or has_illegal_change
                ):
                    rejected_values.setdefault(case.argument_text, []).append(result.value)

    def judge(arguments: Case, actual: Any, expected: Any) -> bool:
        return same(actual, expected, rules.tolerance) or not any(
            same(actual, value, 1e-12) for value in rejected_values.get(format_case(arguments), ())
        )

    return judge


def to_stored_practice(practice: Practice, test_names: list[str]) -> StoredPractice:
    """Leave out functions whose cases are not plain data. `test_names` lists the comparisons."""
    functions, derived = [], []
    for function in practice.functions:
        try:
            if derivation := function.derivation:
                cases = _to_stored_function(function, [*derivation.rules])
                derived.append(StoredDerivedFunction(derivation, cases))
            else:
                functions.append(_to_stored_function(function, test_names))
        except ProtocolError:
            log_exception(f"store the practice data of {function.function}")
    all_cases = [*functions, *(function.cases for function in derived)]
    mistake_names = sorted({name for cases in all_cases for name in cases.mistakes})
    return StoredPractice(functions, {n: practice.advice[n] for n in mistake_names}, derived)


def from_stored_practice(stored: StoredPractice, test_names: list[str]) -> Practice:
    functions = [_from_stored_function(function, test_names) for function in stored.functions]
    functions += [
        _from_stored_function(f.cases, [*f.derivation.rules])._replace(derivation=f.derivation)
        for f in stored.derived
    ]
    return Practice(functions, stored.advice)


def _to_stored_function(function: FunctionCases, test_names: list[str]) -> StoredFunction:
    return StoredFunction(
        function.function,
        round(function.cpu_seconds, 1),  # so that two releases of a quick exercise are identical
        [
            encode_value((test_names.index(case.test_name), case.arguments, *case.expected[:3]))
            for case in function.cases
        ],
        {
            name: [encode_value((index, *result[:3])) for index, result in outputs.items()]
            for name, outputs in function.mistake_outputs.items()
        },
    )


def _from_stored_function(stored: StoredFunction, test_names: list[str]) -> FunctionCases:
    cases = [
        PracticeCase(format_case(arguments), arguments, test_names[index], CallResult(*expected))
        for index, arguments, *expected in map(decode_value, stored.cases)
    ]
    mistake_outputs = {
        name: {range(len(cases))[i]: CallResult(*result) for i, *result in map(decode_value, nodes)}
        for name, nodes in stored.mistakes.items()
    }
    calls = prepare_practice_calls(cases)
    return FunctionCases(stored.function, cases, mistake_outputs, stored.cpu_seconds, calls)
