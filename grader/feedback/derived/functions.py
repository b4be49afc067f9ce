"""Derives the practice cases of one function."""

from collections import defaultdict
from random import Random
from typing import Any, NamedTuple

from grader.feedback.case_pool import format_case, sample_evenly, select_smallest
from grader.feedback.derived.assertions import ResultCheck
from grader.feedback.derived.call_form import CallForm
from grader.feedback.derived.domain import InputDomain, list_items
from grader.feedback.derived.reference import classify_result, is_same_result
from grader.feedback.derived.suite_facts import SuiteFacts
from grader.feedback.derived.variation import generate_inputs
from grader.feedback.practice import Derivation, PracticeCase, get_rules_key
from grader.runner.value_formatting import MAX_CALL_LENGTH
from grader.sandbox.protocol.api import RUN_STATEMENTS, CallResult, Case

_EDIT_COUNT = 1500
_MAX_RECORDED_CALLS = 150


class _Call(NamedTuple):
    form: CallForm
    values: Case


class FunctionDeriver:
    def __init__(self, facts: SuiteFacts, function: str) -> None:
        self._facts = facts
        self._function = function
        recorded = {
            repr(split): (_Call(*split), call.result)
            for calls in facts.calls.values()
            for call in calls
            if call.function == function and call.result and (split := CallForm.split_call(call))
        }
        self._recorded = sample_evenly([*recorded.values()], _MAX_RECORDED_CALLS)
        # A batch passes arguments by position, which a correct solution need not accept.
        self._runs_statements = any(call.form.keywords for call, _ in self._recorded)
        if self._runs_statements:  # Their namespace may lack NumPy.
            self._recorded = [pair for pair in self._recorded if not pair[0].form.array_indices]
        self._called_name = RUN_STATEMENTS if self._runs_statements else function

    def derive_cases(self, check: ResultCheck) -> tuple[Derivation, list[PracticeCase]] | None:
        facts, function = self._facts, self._function
        all_results = self._run_calls([call for call, _ in self._recorded])
        replayed = []
        for (call, recorded), result in zip(self._recorded, all_results, strict=True):
            if is_same_result(recorded, result):
                replayed.append((call, result or recorded))
            elif result:  # It depends on a patch, a hidden file, earlier calls or chance.
                return None
        results = [result for _, result in replayed]
        if not results or not (rules := facts.create_rules(check, results)):
            return None
        groups: dict[tuple[CallForm, str], list[tuple[Case, CallResult]]] = defaultdict(list)
        for call, result in replayed:
            if not result.exception_names or {*rules.raises} & {*result.exception_names}:
                groups[call.form, "".join(result.exception_names[:1])].append((call.values, result))
        cases: dict[str, PracticeCase] = {}
        for (form, _), members in groups.items():
            edit_count = _EDIT_COUNT * len(members) // len(results)
            cases |= self._derive_group(form, members, edit_count)
        # A solution may be wrong on nothing but a recorded input, such as the year 1900.
        recorded_texts = {self._format_arguments(call) for call, _ in self._recorded}
        texts = {*select_smallest([*cases]), *(recorded_texts & cases.keys())}
        selected = [cases[text] for text in sorted(texts, key=lambda text: (len(text), text))]
        if facts.assertions.checks_arguments(function):
            has_changed = any(case.expected.changed_arguments for case in selected)
            rules = rules._replace(may_change_arguments=has_changed)
        rules_by_key = {get_rules_key(function): rules}
        test_names = facts.list_calling_tests(function)
        return Derivation(test_names, rules_by_key, self._runs_statements), selected

    def _derive_group(
        self, form: CallForm, members: list[tuple[Case, CallResult]], edit_count: int
    ) -> dict[str, PracticeCase]:
        """Vary recorded inputs that all return, or that all raise the same exception."""
        domain = InputDomain([values for values, _ in members])
        calls = [_Call(form, v) for v in generate_inputs(domain, Random(form.name), edit_count)]
        by_text = {self._format_arguments(call): call for call in calls}
        max_length = MAX_CALL_LENGTH - len(f"{form.name}()")
        texts = select_smallest([text for text in by_text if len(text) <= max_length], scale=2)
        # The recorded inputs go first, since the run stops if the reference hangs on others.
        recorded = [(_Call(form, values), result) for values, result in members]
        recorded_texts = [self._format_arguments(call) for call, _ in recorded]
        texts[:0] = [text for text in recorded_texts if len(text) <= max_length]
        is_revealed_by = self._facts.graded_inputs.is_revealed_by
        calls = [by_text[t] for t in dict.fromkeys(texts) if not is_revealed_by(by_text[t].values)]
        kinds = {classify_result(result) for _, result in members}
        valid = [
            (call, result)
            for call, result in zip(calls, self._run_calls(calls), strict=True)
            if result and classify_result(result) in kinds
        ]
        for index in range(len(members[0][0])):
            # If the order of an argument never matters in a test, then an input on which it
            # does has a tie, and the suite does not say how to break one.
            is_legal = all(_reverse_argument(call, index).values in domain for call, _ in recorded)
            if is_legal and len(self._select_order_independent(recorded, index)) == len(recorded):
                valid = self._select_order_independent(valid, index)
        key = get_rules_key(self._function)
        return {
            text: PracticeCase(text, self._to_case(call), key, result)
            for call, result in valid
            for text in [self._format_arguments(call)]
        }

    def _select_order_independent(
        self, pairs: list[tuple[_Call, CallResult]], index: int
    ) -> list[tuple[_Call, CallResult]]:
        reversed_calls = [_reverse_argument(call, index) for call, _ in pairs]
        if all(
            a.values[index] is b.values[index]
            for a, (b, _) in zip(reversed_calls, pairs, strict=True)
        ):
            return pairs
        results = zip(pairs, self._run_calls(reversed_calls), strict=True)
        return [pair for pair, result in results if is_same_result(pair[1], result)]

    def _format_arguments(self, call: _Call) -> str:
        return format_case(call.form.restore_arrays(call.values))

    def _to_case(self, call: _Call) -> Case:
        if self._runs_statements:
            return (call.form.format_call(call.values),)
        return call.form.restore_arrays(call.values)

    def _run_calls(self, calls: list[_Call]) -> list[CallResult | None]:
        return self._facts.reference.run_cases(self._called_name, [*map(self._to_case, calls)])


def _reverse_argument(call: _Call, index: int) -> _Call:
    """Reverse the items or the words of one argument."""
    value: Any = call.values[index]
    if type(value) is str:
        value = " ".join(value.split(" ")[::-1])
    elif type(value) in (list, tuple, dict):
        value = type(value)(list_items(value)[::-1])
    return call._replace(values=(*call.values[:index], value, *call.values[index + 1 :]))
