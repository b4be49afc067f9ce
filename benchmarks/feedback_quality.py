"""Measures feedback quality on wrong solutions written independently of the known mistakes.

    python benchmarks/feedback_quality.py [--details] [--directory DIR] [EXERCISE...]

DIR holds EXERCISE.yaml for any of the bundled exercises, and defaults to tests/feedback/held_out/.
Each wrong solution has a label that describes its bug. A matched mistake is correct if
DIR/fair_names.yaml lists it for that label, and mismatched if not. Without an entry for the
exercise, every match counts as mismatched: review them with --details.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from grader.course.layout import to_filename
from grader.course.model import load_course
from grader.engine.engine import Engine, count_usable_cores
from grader.feedback.client import prepare_feedback
from grader.feedback.tasks import GradeTask
from grader.results.messages import format_example
from grader.results.models import ExerciseResult

_ROOT = Path(__file__).parent.parent
_HELD_OUT_DIRECTORY = _ROOT / "tests" / "feedback" / "held_out"
_COLUMNS = ("solutions", "failed", "example", "matched", "mismatched")


class HeldOutSolution(NamedTuple):
    exercise_name: str
    bug_label: str  # empty for a correct solution
    style: str  # the name of the correct solution that it is derived from
    source: str


Results = dict[HeldOutSolution, ExerciseResult]


def _load_yaml(directory: Path, stem: str) -> Any:
    path = directory / f"{stem}.yaml"
    return yaml.safe_load(path.read_text("utf-8")) if path.exists() else {}


def iter_solutions(
    exercise_name: str, directory: Path = _HELD_OUT_DIRECTORY
) -> Iterator[HeldOutSolution]:
    """Yield the correct solutions, and then the wrong ones, which are edits of those."""
    data = _load_yaml(directory, exercise_name)
    for style, source in data["styles"].items():
        yield HeldOutSolution(exercise_name, "", style, source)
    for bug_label, style, *edits in data["wrong"]:
        source = data["styles"][style]
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            if old not in source:
                raise ValueError(f"{exercise_name}, {bug_label}: style {style} has no {old!r}")
            source = source.replace(old, new)
        yield HeldOutSolution(exercise_name, bug_label, style, source)


def grade_solutions(solutions: list[HeldOutSolution]) -> Results:
    course = load_course(_ROOT)
    exercises = course.select_exercises(solution.exercise_name for solution in solutions)
    with Engine(course, job_count=count_usable_cores()) as engine:
        engine.prepare_exercises(exercises)
        prepare_feedback(engine, exercises)
        return dict(engine.run_tasks((solution, _create_task(solution)) for solution in solutions))


def _create_task(solution: HeldOutSolution) -> GradeTask:
    name = solution.exercise_name
    return GradeTask(name, {to_filename(name): solution.source.encode()})


def count_outcomes(
    results: Results, directory: Path = _HELD_OUT_DIRECTORY
) -> dict[str, Counter[str]]:
    """Return, by exercise name, the count of wrong solutions in each of _COLUMNS."""
    accepted_mistakes = _load_yaml(directory, "fair_names")
    counts: dict[str, Counter[str]] = {}
    for solution, result in results.items():
        if solution.bug_label:
            expected = accepted_mistakes.get(solution.exercise_name, {}).get(solution.bug_label, ())
            row = counts.setdefault(solution.exercise_name, Counter())
            row["solutions"] += 1
            row["failed"] += result.score < result.max_score
            row["example"] += result.example is not None
            row["matched"] += result.mistake is not None
            row["mismatched"] += result.mistake is not None and result.mistake not in expected
    return counts


def _print_details(results: Results) -> None:
    for (exercise_name, bug_label, style, _), result in results.items():
        print(f"{exercise_name}: {bug_label or 'correct'} ({style}) -> {result.mistake}")
        print(f"    {format_example(result.example) if result.example else result.status}")


def _print_summary(results: Results, directory: Path) -> None:
    counts = count_outcomes(results, directory)
    counts["all"] = sum(counts.values(), Counter())
    print(f"{'':20}" + "".join(f"{column:>12}" for column in _COLUMNS))
    for name, row in counts.items():
        total = row["solutions"]
        cells = [total, *(f"{row[column]} ({row[column] / total:.0%})" for column in _COLUMNS[1:])]
        print(f"{name:20}" + "".join(f"{cell:>12}" for cell in cells))
    correct = [result for solution, result in results.items() if not solution.bug_label]
    passed_count = sum(result.status == "passed" and result.example is None for result in correct)
    print(f"Correct solutions with a full score and no example: {passed_count} of {len(correct)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercises", nargs="*", metavar="EXERCISE")
    parser.add_argument("--details", action="store_true")
    parser.add_argument("--directory", type=Path, default=_HELD_OUT_DIRECTORY)
    options = parser.parse_args()
    directory = options.directory
    available = [n for n in load_course(_ROOT).exercises if (directory / f"{n}.yaml").exists()]
    if not available or not {*options.exercises} <= {*available}:
        parser.error(f"{directory} has solutions for these exercises only: {available}")
    names = options.exercises or available
    results = grade_solutions([s for name in names for s in iter_solutions(name, directory)])
    if options.details:
        _print_details(results)
    _print_summary(results, directory)


if __name__ == "__main__":
    main()
