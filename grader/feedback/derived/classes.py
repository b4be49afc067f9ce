"""Derives the practice cases of one class: short sequences of calls on one instance."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from grader.feedback.case_pool import sample_evenly, select_smallest
from grader.feedback.derived.assertions import ResultCheck
from grader.feedback.derived.call_form import CallForm
from grader.feedback.derived.domain import InputDomain
from grader.feedback.derived.reference import classify_result, is_same_result
from grader.feedback.derived.suite_facts import SuiteFacts
from grader.feedback.derived.variation import generate_inputs
from grader.feedback.practice import Derivation, DerivedRules, PracticeCase, get_rules_key
from grader.runner.call_recorder import RecordedCall
from grader.runner.value_formatting import MAX_CALL_LENGTH
from grader.sandbox.protocol.api import RUN_STATEMENTS, CallResult, Case

_MAX_STEP_COUNT = 7  # including the constructor
_MAX_TINY_STEP_COUNT = 3  # A sequence this short may be shown even if a test has it.
_MAX_RECORDED_STEP_COUNT = 12
_MAX_RECORDED_SEQUENCES = 60
_SEQUENCES_PER_LENGTH = 60
_EDITS_PER_FORM = 120
_VALUES_PER_FORM = 8
_EXCEPTION_ONLY = ResultCheck("value", 0.0)


class _Step(NamedTuple):
    form: CallForm
    values: Case


_Sequence = tuple[_Step, ...]  # a constructor call, and method calls


class _Observation(NamedTuple):
    """An expression that is evaluated at the end of a sequence."""

    name: str  # of the last step's method, or a query's template
    source: str  # the whole sequence
    result: CallResult | None


class ClassDeriver:
    """A query reads an instance without a method call. Its template is like "len({})"."""

    def __init__(
        self, facts: SuiteFacts, class_name: str, queries: dict[str, list[ast.expr]]
    ) -> None:
        self._facts = facts
        self._class_name = class_name
        self._variable = class_name[0].lower() if len(class_name) > 1 else "instance"
        self._rng = Random(class_name)
        self._checks = {
            template: check
            for template, nodes in queries.items()
            if (check := facts.assertions.find_value_check(nodes))
        }
        self._queries = [*self._checks]
        self._results: dict[str, list[CallResult]] = defaultdict(list)  # by observation name
        self._steps: list[_Step] = []
        self._prerequisites: dict[str, set[str]] = {}  # the methods that always precede each

    def derive_cases(
        self, method_checks: dict[str, ResultCheck]
    ) -> tuple[Derivation, list[PracticeCase]] | None:
        self._checks |= method_checks
        recorded = self._replay_recorded_sequences()
        rules = {name: rule for name in self._results if (rule := self._create_rules(name))}
        if not recorded or not rules:
            return None
        secret_sources = {
            self._format_sequence(s) for s in recorded if len(s) > _MAX_TINY_STEP_COUNT
        }
        cases = {}
        for sequence, observations in self._explore_sequences(recorded):
            arguments = tuple(value for step in sequence for value in step.values)
            is_recorded = observations[0].source in secret_sources
            if is_recorded or self._facts.graded_inputs.is_revealed_by(arguments):
                continue
            for name, source, result in observations:
                is_short = len(source) + len(sequence) <= MAX_CALL_LENGTH
                if result and is_short and self._is_specified(name, result, rules.get(name)):
                    cases[source] = PracticeCase(source, (source,), self._get_key(name), result)
        rules_by_key = {self._get_key(name): rule for name, rule in rules.items()}
        test_names = self._facts.list_calling_tests(self._class_name)
        selected = [cases[source] for source in select_smallest([*cases], scale=2)]
        return Derivation(test_names, rules_by_key, runs_statements=True), selected

    def _get_key(self, name: str) -> str:
        return get_rules_key(f"{self._class_name} {name}")

    def _create_rules(self, name: str) -> DerivedRules | None:
        rules = self._facts.create_rules(
            self._checks.get(name, _EXCEPTION_ONLY), self._results[name]
        )
        return rules if rules and (name in self._checks or rules.raises) else None

    def _is_specified(self, name: str, result: CallResult, rules: DerivedRules | None) -> bool:
        if rules and result.exception_names:
            return bool({*rules.raises} & {*result.exception_names})
        return rules is not None and name in self._checks

    def _replay_recorded_sequences(self) -> list[_Sequence]:
        """Learn from each prefix of each test's calls, while it gives the recorded results."""
        recorded = {
            self._format_sequence(sequence): (sequence, result)
            for calls in sample_evenly([*self._iter_instance_calls()], _MAX_RECORDED_SEQUENCES)
            for sequence, result in _iter_prefixes(calls[:_MAX_RECORDED_STEP_COUNT])
        }
        replayed: dict[str, _Sequence] = {}
        all_observations = self._observe([sequence for sequence, _ in recorded.values()])
        for (sequence, result), observations in zip(
            recorded.values(), all_observations, strict=True
        ):
            last = observations[0]
            has_valid_prefix = (
                len(sequence) == 1 or self._format_sequence(sequence[:-1]) in replayed
            )
            if not has_valid_prefix or (result and not is_same_result(result, last.result)):
                continue
            replayed[last.source] = sequence
            self._steps.append(sequence[-1])
            earlier_names = {step.form.name for step in sequence[:-1]}
            self._prerequisites.setdefault(last.name, earlier_names).intersection_update(
                earlier_names
            )
            for name, _, observed in observations:
                if observed and not (observed.exception_names and name in self._queries):
                    self._results[name].append(observed)
        self._queries = [query for query in self._queries if query in self._results]
        return [*replayed.values()]

    def _iter_instance_calls(self) -> Iterator[list[RecordedCall]]:
        for calls in self._facts.calls.values():
            for call in calls:
                if call.function == self._class_name:
                    is_constructed = call.instance_id is not None
                    yield (
                        [c for c in calls if c.instance_id == call.instance_id]
                        if is_constructed
                        else [call]
                    )

    def _explore_sequences(
        self, recorded: list[_Sequence]
    ) -> Iterator[tuple[_Sequence, list[_Observation]]]:
        """Yield random sequences, shortest first, whose results are all of a recorded kind."""
        kinds = {name: {*map(classify_result, results)} for name, results in self._results.items()}
        steps = self._vary_steps()
        prefixes: list[_Sequence] = [()]
        for length in range(1, _MAX_STEP_COUNT + 1):
            # The recorded sequences are extended too, since they reach the interesting states.
            candidates = [sequence for sequence in recorded if len(sequence) == length]
            for _ in range(_SEQUENCES_PER_LENGTH if prefixes else 0):
                prefix = self._rng.choice(prefixes)
                names = {step.form.name for step in prefix}
                if allowed := [
                    step
                    for step in steps
                    if (step.form.name == self._class_name) == (length == 1)
                    and self._prerequisites[step.form.name] <= names
                ]:
                    candidates.append((*prefix, self._rng.choice(allowed)))
            candidates = [*{self._format_sequence(s): s for s in candidates}.values()]
            prefixes = []
            for sequence, observations in zip(candidates, self._observe(candidates), strict=True):
                if all(
                    result is None or classify_result(result) in kinds.get(name, ())
                    for name, _, result in observations
                ):
                    yield sequence, observations
                    if not ((last := observations[0].result) and last.exception_names):
                        prefixes.append(sequence)

    def _vary_steps(self) -> list[_Step]:
        """Return equally many steps of each form, with small recorded and varied arguments."""
        values_by_form = defaultdict(list)
        for form, values in self._steps:
            values_by_form[form].append(values)
        steps = []
        for form, recorded in values_by_form.items():
            varied = generate_inputs(InputDomain(recorded), self._rng, _EDITS_PER_FORM)
            allowed = [v for v in varied if not self._facts.graded_inputs.is_revealed_by(v)]
            smallest = sorted(allowed, key=lambda values: len(repr(values)))[: 2 * _VALUES_PER_FORM]
            if options := smallest + [values for values in recorded if values in allowed]:
                steps += [_Step(form, v) for v in self._rng.choices(options, k=_VALUES_PER_FORM)]
        return steps

    def _observe(self, sequences: list[_Sequence]) -> list[list[_Observation]]:
        """Return for each sequence its last step's result and, unless it raises, each query's."""
        plans = []
        for sequence in sequences:
            source = self._format_sequence(sequence)
            setup = source if len(sequence) > 1 else f"{self._variable} = {source}"
            queries = [(q, f"{setup}\n{q.format(self._variable)}") for q in self._queries]
            plans.append([(sequence[-1].form.name, source), *queries])
        cases: list[Case] = [(source,) for plan in plans for _, source in plan]
        results = iter(self._facts.reference.run_cases(RUN_STATEMENTS, cases))
        observed = [[_Observation(*pair, next(results)) for pair in plan] for plan in plans]
        return [o[:1] if o[0].result and o[0].result.exception_names else o for o in observed]

    def _format_sequence(self, sequence: _Sequence) -> str:
        """Return one statement on each line. The last is an expression."""
        constructor, *methods = (step.form.format_call(step.values) for step in sequence)
        if not methods:
            return constructor
        return f"\n{self._variable}.".join([f"{self._variable} = {constructor}", *methods])


def _iter_prefixes(calls: list[RecordedCall]) -> Iterator[tuple[_Sequence, CallResult | None]]:
    """Yield each prefix of `calls` that can be replayed, with the result of its last call."""
    sequence: _Sequence = ()
    for call in calls:
        if not (split := CallForm.split_call(call)) or split[0].array_indices:
            return
        yield (*sequence, _Step(*split)), call.result
        if not (call.result and call.result.exception_names):
            sequence = (*sequence, _Step(*split))
        elif not sequence:
            return
