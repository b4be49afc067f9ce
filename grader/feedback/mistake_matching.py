"""Recognises a known mistake by the solution's results. A wrong match is worse than none."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from grader.comparison.equality import same
from grader.feedback.case_pool import sample_evenly
from grader.feedback.case_runner import CaseRunner
from grader.feedback.counterexample import FIRST_BATCH_SIZE, Counterexample
from grader.feedback.practice import MistakeOutputs
from grader.sandbox.protocol.api import CallResult

# Sample sizes for the cases on which a candidate mistake is wrong.
_MIN_CASES_PER_MISTAKE, _MAX_CASES_PER_MISTAKE, _MAX_MISTAKE_CASES = 4, 10, 40
_CONTROL_CASE_COUNT = 14  # cases chosen for no mistake, and too large to get right by chance
_MIN_AGREEMENT = 0.9
_MIN_MATCHING_EXCEPTIONS = 3
_ROUNDING_DIGITS = range(1, 9)  # Rounding to 0 digits resembles too many other mistakes.


class _MatchStatistics(NamedTuple):
    match_count: int  # cases on which the solution is wrong in the mistake's way
    agreement: float  # their share of the cases on which the mistake is wrong
    coverage: float  # their share of the cases on which the solution is wrong
    accuracy_elsewhere: float  # how often the solution is correct where the mistake is

    def is_convincing(self, raises_exception: bool) -> bool:
        if raises_exception and self.coverage == 1 and self.match_count >= _MIN_MATCHING_EXCEPTIONS:
            return True  # the same exception, on a subset of the mistake's cases
        # A solution that is often wrong agrees with a narrow mistake by chance.
        return min(self.agreement, self.accuracy_elsewhere) >= _MIN_AGREEMENT


def match_known_mistake(runner: CaseRunner, counterexample: Counterexample) -> str | None:
    """Return the mistake that the solution matches on `counterexample` and on most other cases."""
    case_count, example_index = len(runner.function_cases.cases), counterexample.indices[-1]
    candidates = {
        name: outputs
        for name, outputs in runner.function_cases.mistake_outputs.items()
        if example_index in outputs and not _fails_earlier(outputs, example_index)
    }
    if counterexample.actual is None or not candidates:
        return None
    matcher = _MistakeMatcher(runner, example_index)
    if len(counterexample.indices) > 1:
        # Each result depends on earlier calls, so the cases run in the order that the mistakes did.
        runner.restart()
        matcher.run_cases(range(min(example_index + FIRST_BATCH_SIZE, case_count)))
        return _select_unique_best(matcher.score_candidates(candidates))
    matcher.results[example_index] = counterexample.actual
    matcher.wrong_indices.add(example_index)
    candidates = {n: o for n, o in candidates.items() if matcher.has_same_result(example_index, o)}
    if not candidates:
        return None
    sample_size = min(
        _MAX_CASES_PER_MISTAKE, max(_MIN_CASES_PER_MISTAKE, _MAX_MISTAKE_CASES // len(candidates))
    )
    matcher.run_cases(
        [
            *(i for outputs in candidates.values() for i in sample_evenly([*outputs], sample_size)),
            *sample_evenly(range(case_count // 3, case_count), _CONTROL_CASE_COUNT),
        ]
    )
    scores = matcher.score_candidates(candidates)
    if len(scores) > 1:
        best, *others = (candidates[name] for name in scores)
        differences = (
            sorted(i for i in {*best, *other} if best.get(i) != other.get(i)) for other in others
        )
        matcher.run_cases(i for indices in differences for i in sample_evenly(indices, sample_size))
        scores = matcher.score_candidates(candidates)
    return _select_unique_best(scores)


def _select_unique_best(scores: dict[str, float]) -> str | None:
    best_names = [name for name, score in scores.items() if score == max(scores.values())]
    return best_names[0] if len(best_names) == 1 else None


def _fails_earlier(outputs: MistakeOutputs, example_index: int) -> bool:
    """Return whether the mistake is wrong on many smaller cases, which the solution passed."""
    return sum(index < example_index for index in outputs) > max(2, len(outputs) // 10)


def _is_rounded(value: Any, expected: Any) -> bool:
    return not same(value, expected) and any(
        same(value, _round_floats(expected, digits), tolerance=1e-12) for digits in _ROUNDING_DIGITS
    )


def _round_floats(value: Any, digits: int) -> Any:
    if isinstance(value, list | tuple):
        return [_round_floats(item, digits) for item in value]
    return round(value, digits) if isinstance(value, float) else value


class _MistakeMatcher:
    """Holds the solution's results on the cases that have run so far."""

    def __init__(self, runner: CaseRunner, example_index: int) -> None:
        self._runner = runner
        self._example_index = example_index
        self.results: dict[int, CallResult] = {}
        self.wrong_indices: set[int] = set()

    def run_cases(self, indices: Iterable[int]) -> None:
        new_indices = sorted({*indices} - self.results.keys())
        self.results.update(zip(new_indices, self._runner.run_cases(new_indices), strict=True))
        self.wrong_indices.update(
            i for i in new_indices if self._runner.is_wrong(i, self.results[i])
        )

    def has_same_result(self, index: int, outputs: MistakeOutputs) -> bool:
        """Return whether the solution and the mistake are wrong in the same way on one case."""
        case = self._runner.function_cases.cases[index]
        comparison = self._runner.get_comparison(case)
        actual, known = self.results[index], outputs[index]
        if actual.exception_names or known.exception_names:
            return actual.exception_names[:1] == known.exception_names[:1]
        if comparison.has_illegal_change(known) or comparison.has_illegal_change(actual):
            return actual.changed_arguments == known.changed_arguments
        if same(actual.value, known.value, comparison.tolerance):
            return True
        if all(_is_rounded(result.value, case.expected.value) for result in (known, actual)):
            return True  # The mistake is the same at any number of digits.
        # Where several values are correct, several are also wrong in the same way.
        return comparison.judge is not None and comparison.is_correct(case.arguments, actual, known)

    def score_candidates(self, candidates: dict[str, MistakeOutputs]) -> dict[str, float]:
        """Return the score of each convincing candidate, the best first."""
        scores = {}
        for name, outputs in candidates.items():
            both_wrong = self.wrong_indices & outputs.keys()
            matches = {index for index in both_wrong if self.has_same_result(index, outputs)}
            if self._example_index not in matches:
                continue
            elsewhere = self.results.keys() - outputs.keys()
            statistics = _MatchStatistics(
                match_count=len(matches),
                agreement=len(matches) / (len(self.results) - len(elsewhere)),
                coverage=len(matches) / len(self.wrong_indices),
                accuracy_elsewhere=1 - len(elsewhere & self.wrong_indices) / max(len(elsewhere), 1),
            )
            if statistics.is_convincing(bool(outputs[self._example_index].exception_names)):
                scores[name] = statistics.agreement * statistics.coverage
        return dict(sorted(scores.items(), key=lambda pair: -pair[1]))
