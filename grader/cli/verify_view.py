"""The terminal output of `grader verify`."""

from collections.abc import Sequence

import click

from grader.cli.common import print_text, style_text
from grader.course.exercise import Exercise
from grader.course.model import Course
from grader.course.rubric import compute_max_score
from grader.results.messages import format_source_location
from grader.util.text import format_count, format_score, truncate_text
from grader.verification.mutation import MutationReport
from grader.verification.soundness import ExerciseFindings
from grader.verification.tasks import Survivor


def _print_section(
    name: str, summary: str, problems: Sequence[str], warnings: Sequence[str]
) -> None:
    """Print a heading and its messages. A count of `problems`, if any, replaces `summary`."""
    if problems:
        summary = format_count(len(problems), "problem")
    _print_heading(name, summary, has_failed=bool(problems))
    for problem in problems:
        print_text(f"      - {problem}")
    for warning in warnings:
        print_text(f"      - Note: {warning}", fg="yellow")


def print_exercise_findings(findings: ExerciseFindings) -> None:
    summary = (
        f"the reference passes {format_count(findings.test_count, 'test')}, and the stub fails"
    )
    if findings.mistake_count:
        summary += f"; {format_count(findings.mistake_count, 'known mistake')} caught"
    if (exercise := findings.exercise).rubric:
        points = format_score(compute_max_score(exercise.rubric))
        rubric = f"a rubric of {format_count(len(exercise.rubric), 'item')} and {points} points"
        summary = (
            f"{summary}; {rubric} adds to the tests' {format_score(exercise.points)}"
            if exercise.has_tests
            else f"no hidden tests; {rubric}"
        )
    _print_section(exercise.name, summary, findings.problems, findings.warnings)


def print_course_findings(course: Course, problems: list[str], warnings: list[str]) -> None:
    paths = course.find_quiz_files()
    if paths or problems or warnings:
        summary = f"{format_count(len(paths), 'file')} of quizzes and cards checked"
        _print_section("the course", summary, problems, warnings)


def print_mutation_report(exercise: Exercise, report: MutationReport) -> None:
    missed, unproven = report.missed, report.unproven
    mutant_count = format_count(report.mutant_count, "mutant")
    caught_count = report.mutant_count - len(missed) - len(unproven)
    summary = f"{mutant_count}: {caught_count} caught, {len(missed)} missed"
    if unproven:
        summary += f", {len(unproven)} perhaps equivalent"
    _print_heading(exercise.name, summary, has_failed=bool(missed))
    for survivor in missed:
        _print_diff("Missed", exercise, survivor)
        if example := survivor.example:
            print_text(f"        {truncate_text(example.call, 600)}")
            print_text(f"        The mutant {example.actual}; the reference {example.expected}.")
        else:
            print_text("        No test runs this line.")
    for survivor in unproven:
        _print_diff("Perhaps equivalent", exercise, survivor)


def print_summary(problem_count: int) -> None:
    print_text()
    if problem_count:
        print_text(f"{format_count(problem_count, 'problem')} to mend.", fg="red", bold=True)
    else:
        print_text("No problems found.", fg="green", bold=True)


def _print_heading(name: str, summary: str, has_failed: bool) -> None:
    status = (
        style_text("FAIL", fg="red", bold=True) if has_failed else style_text("ok  ", fg="green")
    )
    click.echo(f"{status}  {style_text(name, bold=True)}: {style_text(summary)}")


def _print_diff(label: str, exercise: Exercise, survivor: Survivor) -> None:
    path = exercise.reference_path.relative_to(exercise.root).as_posix()
    location = format_source_location({path: exercise.read_reference()}, path, survivor.mutant.line)
    print_text(f"      {label}: {location}")
    for line in survivor.mutant.format_diff(exercise.read_reference()):
        print_text(f"        {line}", fg={"-": "red", "+": "green"}.get(line[0]))
