"""Learns what a test accepts by mutating the reference's output, and compares outputs likewise."""

import math
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from grader.feedback.programs import mutations
from grader.feedback.programs.model import OutputRules, ProgramCase
from grader.feedback.programs.mutations import NUMBER_PATTERN, TOKEN_PATTERN
from grader.feedback.programs.recording import LoggedRun, SuiteProber
from grader.runner.test_id import TestId

_PROBED_TOKEN_INDICES = (*range(6), *range(-6, 0))
_ABSOLUTE_TOLERANCE = 0.051  # for a decimal, when the test's own tolerance is unknown
_RELATIVE_TOLERANCE = 1e-3
_NORMALIZERS: dict[str, Callable[[str], str]] = {
    "case": str.casefold,
    "punctuation": lambda text: re.sub(r"[^\w\s-](?!\d)", "", text),
    "line_ends": lambda text: re.sub(r"(?m)^[ \t]+|[ \t\r]+$", "", text),
    "blank_lines": lambda text: re.sub(r"\n+", "\n", text).strip("\n"),
    "final_newline": lambda text: text.rstrip("\n"),
}


class Tolerance(NamedTuple):
    """What one test accepts in place of the output of one run."""

    mutations: frozenset[str]
    is_partial: bool
    token_count: int
    required_indices: tuple[int, ...] | None  # of a partial comparison; None if all tokens are

    def create_rules(self, run: LoggedRun) -> OutputRules | None:
        """Return the rules for another run, or None if its required tokens are unknown."""
        tokens, names = TOKEN_PATTERN.findall(run.output), tuple(sorted(self.mutations))
        if not self.is_partial:
            return OutputRules(names)
        if self.required_indices is None:
            return OutputRules(names, tuple(tokens))
        if len(tokens) != self.token_count:
            return None
        return OutputRules(names, tuple(tokens[i] for i in self.required_indices))


def learn_tolerances(
    prober: SuiteProber, targets: dict[TestId, LoggedRun]
) -> dict[TestId, Tolerance]:
    """Return each test's tolerance for its run in `targets`."""

    def find_passing(mutation: str | int, keys: Iterable[TestId]) -> set[TestId]:
        changed = {key: targets[key] for key in keys if _is_changed(targets[key], mutation)}
        return prober.find_tolerant_tests(mutation, changed)

    partial = {key for key, run in targets.items() if not TOKEN_PATTERN.search(run.output)}
    for mutation in mutations.PARTIAL_MUTATIONS:
        partial |= find_passing(mutation, [key for key in targets if key not in partial])
    complete = [key for key in targets if key not in partial]
    tolerated: dict[TestId, set[str]] = {key: set() for key in targets}
    plan = {name: [*targets] for name in (*mutations.TOKEN_MUTATIONS, "exit_status")}
    plan |= dict.fromkeys([*mutations.FORMAT_MUTATIONS, "prompts"], complete)
    for mutation, keys in plan.items():
        passing = find_passing(mutation, keys)
        for key in keys:  # A mutation that changes nothing is not known to be rejected.
            if key in passing or not _is_changed(targets[key], mutation):
                tolerated[key].add(mutation)
    counts = {key: len(TOKEN_PATTERN.findall(run.output)) for key, run in targets.items()}
    is_required: dict[TestId, dict[int, bool]] = {key: {} for key in targets}
    for index in _PROBED_TOKEN_INDICES:
        keys = [k for k in partial if -counts[k] <= index < counts[k]]
        keys = [k for k in keys if index % counts[k] not in is_required[k]]
        passing = find_passing(index, keys)
        for key in keys:
            is_required[key][index % counts[key]] = key not in passing
    return {
        key: Tolerance(
            frozenset(tolerated[key]),
            key in partial,
            counts[key],
            None
            if flags and all(flags.values())
            else tuple(sorted(index for index, flag in flags.items() if flag)),
        )
        for key, flags in is_required.items()
    }


def _is_changed(run: LoggedRun, mutation: str | int) -> bool:
    if mutation == "prompts":
        return bool(run.prompts)
    return mutation == "exit_status" or mutations.mutate_output(run.output, mutation) != run.output


def is_accepted_status(case: ProgramCase, exit_status: int | None) -> bool:
    return "exit_status" in case.rules.tolerated or bool(exit_status) == bool(case.exit_status)


def is_accepted_output(case: ProgramCase, actual: str) -> bool:
    """Return false only if `actual` differs from the reference's in a way that tests reject."""
    expected, tolerated = case.stdout, frozenset(case.rules.tolerated)
    if "\n" not in expected.strip():
        tolerated -= {"line_order"}
    if (required := case.rules.required_tokens) is not None:
        if "case" in tolerated:
            required, actual = tuple(map(str.casefold, required)), actual.casefold()
        is_ordered = tolerated.isdisjoint({"line_order", "token_order"})
        return _contains_tokens(TOKEN_PATTERN.findall(actual), required, is_ordered)
    expected, actual = (_normalize_output(text, tolerated) for text in (expected, actual))
    if "number_format" not in tolerated:
        return expected == actual
    numbers = (NUMBER_PATTERN.findall(text) for text in (expected, actual))
    has_same_text = NUMBER_PATTERN.split(expected) == NUMBER_PATTERN.split(actual)
    return has_same_text and all(map(_matches_token, *numbers))


def _normalize_output(text: str, tolerated: frozenset[str]) -> str:
    for name, normalize in _NORMALIZERS.items():
        text = normalize(text) if name in tolerated else text
    if "token_order" in tolerated:
        text = " ".join(sorted(TOKEN_PATTERN.findall(text)))
    if "line_breaks" in tolerated:
        text = " ".join(text.split())
    if "spacing" in tolerated:  # A space between digits separates two numbers.
        text = re.sub(r"(?<!\d) | (?!\d)", "", re.sub(r"[ \t]+", " ", text))
    return "\n".join(sorted(text.split("\n"))) if "line_order" in tolerated else text


def _contains_tokens(tokens: list[str], required: tuple[str, ...], is_ordered: bool) -> bool:
    remaining = iter(tokens)
    return all(
        any(_matches_token(expected, token) for token in (remaining if is_ordered else tokens))
        for expected in required
    )


def _matches_token(expected: str, actual: str) -> bool:
    if not (NUMBER_PATTERN.fullmatch(expected) and NUMBER_PATTERN.fullmatch(actual)):
        return expected in actual
    if "." not in expected:
        return float(expected) == float(actual)
    return actual.startswith(expected) or math.isclose(
        float(expected), float(actual), rel_tol=_RELATIVE_TOLERANCE, abs_tol=_ABSOLUTE_TOLERANCE
    )
