"""Converts a graded submission to Gradescope's results.json.

Everything from the hidden tests is invisible until the teacher publishes the grades. Otherwise a
student could probe those tests by submitting again and again.
"""

from collections.abc import Iterable, Iterator

from grader.lms.gradescope.autograder import GradedSubmission
from grader.reporting.student_view import SectionCache, build_feedback
from grader.results.messages import format_main_lines
from grader.results.models import CheckResult, ExerciseResult
from grader.util.errors import InternalError
from grader.util.text import escape_unprintable

_JsonObject = dict[str, object]


def build_gradescope_results(graded: GradedSubmission, count_quizzes: bool) -> _JsonObject:
    """Return the JSON object. Raises InternalError if there is no score to report."""
    record = graded.record
    if record.score is None:
        raise InternalError(
            "\n".join(["This submission has no mark.", *_iter_missing_score_reasons(graded)])
        )
    feedback = build_feedback("", record, SectionCache(), count_quizzes)
    tests = [
        _build_test_entry(
            f"{name}: public checks",
            "visible",
            *_summarize_public_checks(result, graded.public_results.get(name)),
        )
        for name, result in record.exercises.items()
    ]
    for section in feedback.exercises:
        result = record.exercises[section.name]
        lines = [*section.lines, *section.failures]
        entry = _build_test_entry(section.name, "after_published", result.status == "passed", lines)
        if result.score is not None:
            entry |= {"score": result.score, "max_score": result.max_score}
        tests.append(entry)
    score_steps = [
        *(f"{label.rstrip('.')}: {score}" for label, score in feedback.score_rows),
        *feedback.comments,
    ]
    tests.append(
        _build_test_entry("How the mark was reached", "after_published", True, score_steps)
    )
    introduction = "The hidden tests' results appear when your teacher publishes the grades."
    return {
        "score": record.score,
        "output": _join_lines([introduction, *feedback.notes]),
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"confinement": graded.confinement},
        "tests": tests,
    }


def _iter_missing_score_reasons(graded: GradedSubmission) -> Iterator[str]:
    record = graded.record
    for name, result in record.exercises.items():
        if result.score is None:
            yield f"{name}: {result.grader_problem or result.problem}"
    yield from (
        f"Quiz {name}: {quiz.problem}" for name, quiz in record.quizzes.items() if quiz.problem
    )
    yield from (change.text for change in record.changes if change.kind == "excused")


def _summarize_public_checks(
    result: ExerciseResult, check_result: CheckResult | None
) -> tuple[bool, list[str]]:
    """Return whether the public checks passed, and lines that reveal nothing of hidden tests."""
    if result.status in ("missing", "forbidden"):
        return False, [result.problem]
    if check_result is None:
        return False, ["The public checks could not be run."]
    if check_result.result.status == "passed":
        summary = (
            "Public checks passed" if check_result.checks else "It loads, and has no public checks"
        )
        return True, [f"{summary}; hidden tests will also run."]
    failed_checks = [
        check for check in check_result.checks if check.status not in ("passed", "skipped")
    ]
    failure_lines = [
        f"{check.name}: {check.source}\n    {check.explanation}" for check in failed_checks
    ]
    return False, [*format_main_lines(check_result.result), *failure_lines]


def _build_test_entry(
    name: str, visibility: str, has_passed: bool, lines: Iterable[str]
) -> _JsonObject:
    return {
        "name": name,
        "name_format": "text",
        "status": "passed" if has_passed else "failed",
        "visibility": visibility,
        "output": _join_lines(lines),
        "output_format": "text",
    }


def _join_lines(lines: Iterable[str]) -> str:
    return escape_unprintable("\n".join(lines))
