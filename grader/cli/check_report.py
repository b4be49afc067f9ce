"""Prints the results of `grader check`, as text or as JSON."""

import json
from typing import Any

import click
from msgspec import to_builtins

from grader.cli.common import print_text, style_text
from grader.cli.progress import STATUS_LABELS
from grader.cli.wrapping import print_wrapped
from grader.course.exercise import Exercise
from grader.course.layout import EXERCISES_DIRECTORY
from grader.course.model import Course
from grader.course.rubric import compute_max_score
from grader.results.messages import (
    format_example,
    format_summary_lines,
    has_diagnosis,
    is_not_started,
)
from grader.results.models import CheckResult, ExerciseResult, PublicCheck, Trace
from grader.util.text import format_count, format_score

_JSON_FORMAT_VERSION = 1
# The keys that --json prints. The other fields of a result are internal or for the teacher only.
_RESULT_KEYS = {
    *("status", "score", "max_score", "tests", "example"),
    *("mistake", "advice", "cards", "problem", "notes"),
}
_TEST_KEYS = {"name", "status", "detail", "file", "line", "origin", "description", "message"}
_EXAMPLE_KEYS = {"call", "got", "expected", "one_of_several", "diff", "trace"}


def print_json_report(check_results: dict[str, CheckResult], indent: int | None = None) -> None:
    """Print `check_results` as one JSON object, which is a single line if `indent` is None."""
    exercises = {name: _to_json_object(result) for name, result in check_results.items()}
    click.echo(json.dumps({"format": _JSON_FORMAT_VERSION, "exercises": exercises}, indent=indent))


def _to_json_object(check_result: CheckResult) -> dict[str, Any]:
    data = _select_keys(to_builtins(check_result.result), _RESULT_KEYS)
    data["tests"] = [_select_keys(test, _TEST_KEYS) for test in data["tests"]]
    if data["example"]:
        data["example"] = _select_keys(data["example"], _EXAMPLE_KEYS)
    return data | {
        "hidden_tests_ran": check_result.ran_hidden_tests,
        "public_checks": to_builtins(check_result.checks),
        "feedback": format_summary_lines(check_result.result),
    }


def _select_keys(data: dict[str, Any], keys: set[str]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key in keys}


def print_text_report(course: Course, check_results: dict[str, CheckResult]) -> None:
    """Print each exercise's status and feedback, then the total and the next step."""
    results = {name: check_result.result for name, check_result in check_results.items()}
    name_width = max(map(len, results))
    last_name = [*results][-1]
    has_several_exercises = len(results) > 1
    for name, check_result in check_results.items():
        exercise = course.exercises[name]
        status = _format_status(exercise, check_result)
        click.echo(f"{style_text(name.ljust(name_width), bold=True)}  {status}")
        if exercise.rubric and not has_several_exercises:
            _print_rubric(exercise)
        if not (has_several_exercises and is_not_started(results[name])):
            _print_feedback(exercise, check_result, is_last=name == last_name)
    if has_several_exercises:
        print_text(f"\n{_format_total(check_results)}")
    if unfinished_names := [name for name in results if results[name].status != "passed"]:
        started_names = [name for name in unfinished_names if not is_not_started(results[name])]
        next_name = (started_names or unfinished_names)[0]
        _print_next_step(course.exercises[next_name], results[next_name], has_several_exercises)


def _print_rubric(exercise: Exercise) -> None:
    points = format_score(compute_max_score(exercise.rubric))
    print_wrapped(f"A person marks {points} of its {format_score(exercise.max_score)} points.")
    for item in exercise.rubric if len(exercise.rubric) > 1 or exercise.rubric[0].is_public else ():
        print_wrapped(f"{item.title} ({format_score(item.points)}). {item.description}", "    ")


def _format_status(exercise: Exercise, check_result: CheckResult) -> str:
    """Return the styled status of an exercise, with its score or count of passed tests."""
    result = check_result.result
    label, color = STATUS_LABELS[result.status]
    if result.status not in ("passed", "failed"):
        return style_text(label, fg=color)
    if is_not_started(result):
        return style_text("not started", dim=True)
    test_count = sum(test.status != "skipped" for test in result.tests)
    passed_count = sum(test.status == "passed" for test in result.tests)
    if result.status == "passed" and not exercise.has_tests:
        summary = "Public checks passed" if test_count else "Nothing to run"
        return style_text(f"{summary}; it is marked by hand.", fg="green")
    if result.score is not None:
        points = f"{format_score(result.score)} of {format_score(result.max_score)} points"
        summary = f"{points}, {passed_count} of {format_count(test_count, 'hidden test')}"
    elif check_result.ran_hidden_tests:
        summary = "a hidden test timed out"
    elif result.status == "passed":
        summary = "Public checks passed" if test_count else "It loads, and has no public checks"
        return style_text(f"{summary}; hidden tests will also run.", fg="green")
    elif passed_count == test_count:
        summary = "the public checks miss this:" if test_count else ""
    else:
        summary = f"{passed_count} of {format_count(test_count, 'public check')}"
    return f"{style_text(label, fg=color)}  {summary}".rstrip()


def _print_feedback(exercise: Exercise, check_result: CheckResult, is_last: bool) -> None:
    """Print an exercise's feedback. Without a diagnosis, it starts with a failed public check."""
    result = check_result.result
    failed_checks = [
        check for check in check_result.checks if check.status not in ("passed", "skipped")
    ]
    lines = format_summary_lines(result)
    # A general mistake without an example says where the fault is, but not what it causes.
    needs_call = not has_diagnosis(result) or (result.mistake and not result.example)
    if failed_checks and result.status == "failed" and needs_call:
        first_check, *other_checks = failed_checks
        print_wrapped(result.problem)
        print_failed_check(first_check)
        if check_result.ran_hidden_tests:
            lines = [line for line in lines if line != result.problem]
        else:
            lines = [*filter(None, [result.advice]), *result.notes]
        if other_checks:
            lines.insert(0, f"{format_count(len(other_checks), 'other public check')} failed too.")
    if result.status == "grader_error":
        lines.append(f"Whoever keeps the course can see why with `grader verify {exercise.name}`.")
    for line in lines:
        if result.example and line == format_example(result.example):
            # The call is printed unwrapped on its own line, so that it can be pasted.
            print_text(f"  {result.example.call}", bold=True)
            if result.example.diff:
                print_text("\n".join(f"  {row}" for row in line.split("\n")[1:]))
            else:
                print_wrapped(line.removeprefix(result.example.call).lstrip(), "    ")
            _print_trace(result.example.trace)
        else:
            print_wrapped(line)
    if (lines or failed_checks) and not is_last:
        print_text()


def print_failed_check(check: PublicCheck) -> None:
    print_text(f"  The public check {check.name} failed{':' if check.source else '.'}")
    if check.source:
        print_text(f"    {check.source}", bold=True)
    if check.explanation:
        print_wrapped(check.explanation)
    _print_trace(check.trace)


def _print_trace(trace: Trace | None) -> None:
    if not trace:
        return
    sections = {
        "Your code printed:": trace.output,
        "Traceback, most recent call last:": trace.traceback,
    }
    for heading, lines in sections.items():
        if lines:
            print_text(f"    {heading}", dim=True)
        for line in lines:
            print_text(f"    | {line}".rstrip())


def _format_total(check_results: dict[str, CheckResult]) -> str:
    """Return the count of passed exercises, and the total score if every exercise has a score."""
    results = [check_result.result for check_result in check_results.values()]
    passed_count = sum(result.status == "passed" for result in results)
    summary = f"{passed_count} of {format_count(len(results), 'exercise')} passed"
    scores = [result.score for result in results if result.score is not None]
    if len(scores) == len(results):
        max_score = sum(result.max_score for result in results)
        return f"{summary}: {format_score(sum(scores))} of {format_score(max_score)} points."
    if any(check_result.ran_hidden_tests for check_result in check_results.values()):
        return f"{summary}."
    return f"{summary} the checks here."


def _print_next_step(exercise: Exercise, result: ExerciseResult, includes_path: bool) -> None:
    if result.status == "grader_error":
        return
    can_use_hint = exercise.hints and result.status in ("failed", "forbidden")
    hint_advice = f"For a hint, run `grader hint {exercise.name}`." if can_use_hint else ""
    if includes_path:
        print_text(f"Next: {EXERCISES_DIRECTORY}/{exercise.stub_path.name}. {hint_advice}".rstrip())
    elif hint_advice:
        print_text(f"\n{hint_advice}", dim=True)
