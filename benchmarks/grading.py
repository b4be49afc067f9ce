"""Times `grader grade`, confined and without a cache, and compares it with other graders."""

import json
import random
import shutil
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import floors, other_graders, plain_course
from benchmarks.timing import GRADER, ROOT, Row, Workload, measure_resource_usage, run_command
from grader.course.layout import MISTAKES_DIRECTORY, SOLUTIONS_DIRECTORY, to_filename
from grader.course.model import load_course
from grader.engine.engine import count_usable_cores

_JOB_COUNT = count_usable_cores()
_CALL_COUNT = 100_000
# What a warm fork imports once for a course's library, if not its top-level module.
_PRELOADS = {
    "numpy": [],  # Every course allows it, and only pandas and the like need it here.
    "sklearn": ["sklearn.linear_model"],
    "matplotlib": ["matplotlib.pyplot", "matplotlib.backends.backend_agg"],
}


def _time_grading(course: Path, submissions: Path, *options: str) -> tuple[float, Path]:
    """Grade into a new output directory, which has no cache. Return the seconds and its path."""
    output_directory = course.parent / f"out{time.monotonic_ns()}"
    command = [GRADER, "grade", submissions, "--out", output_directory, *options]
    return run_command(command, course).seconds, output_directory


def _count_full_scores(output_directory: Path) -> int:
    records = json.loads((output_directory / "results.json").read_bytes())["students"].values()
    return sum(record["score"] == record["max_score"] for record in records)


def _time_other_grader(
    grader_name: str, course: Path, suites: Path, submissions: Path, expected_full_count: int
) -> float:
    """Return the seconds that it took. Exit unless it agrees on the count of full scores."""
    modules = [
        name
        for library in load_course(course).libraries
        for name in _PRELOADS.get(library, [library])
    ]
    command = other_graders.build_command(grader_name, suites, submissions, _JOB_COUNT, modules)
    seconds, stdout = run_command(command, course)
    for bytecode_directory in [*submissions.glob("*/__pycache__")]:  # Real submissions have none.
        shutil.rmtree(bytecode_directory)
    # Plain pytest has no reference, so it passes solutions that only `compare` rejects.
    has_comparisons = any(b"compare(" in path.read_bytes() for path in course.rglob("test_*.py"))
    full_count = int(stdout)
    if full_count < expected_full_count or (
        full_count > expected_full_count and not has_comparisons
    ):
        raise SystemExit(
            f"{grader_name} gave {full_count} full scores, but grader gave {expected_full_count}"
        )
    return seconds


def compare_with_other_graders(
    course: Path,
    submissions: Path,
    suites_by_grader: dict[str, Path],
    round_count: int,
    *options: str,
    other_submissions: Path | None = None,
) -> Iterator[Row]:
    """Run every grader in each round, so that a change in the machine's load affects all.

    The other graders get `other_submissions`, if they need the class in another layout.
    """
    own_times: list[float] = []
    other_times: dict[str, list[float]] = {name: [] for name in suites_by_grader}
    for _ in range(round_count):
        seconds, output_directory = _time_grading(course, submissions, *options)
        own_times.append(seconds)
        full_count = _count_full_scores(output_directory)
        for name, suites in suites_by_grader.items():
            seconds = _time_other_grader(
                name, course, suites, other_submissions or submissions, full_count
            )
            other_times[name].append(seconds)

    student_count = len([*submissions.iterdir()])

    def format_time_per_student(times: list[float]) -> str:
        return f"{1000 * statistics.median(times) / student_count:.1f} ms a student"

    yield f"grader grade, {student_count} students", format_time_per_student(own_times)
    for name, times in other_times.items():
        ratios = [other / own for other, own in zip(times, own_times, strict=True)]
        ratio = f"{statistics.median(ratios):.2f} times ours"
        ratio_range = f"{min(ratios):.2f} to {max(ratios):.2f}"
        yield name, f"{format_time_per_student(times)}: {ratio} ({ratio_range})"


def _compare_with_pytest(course: Path, submissions: Path, suites: Path) -> str:
    seconds, output_directory = _time_grading(course, submissions)
    full_count = _count_full_scores(output_directory)
    pytest_seconds = _time_other_grader("fresh pytest", course, suites, submissions, full_count)
    return f"{seconds:.1f} s; a fresh pytest takes {pytest_seconds / seconds:.2f} times that"


def _copy_suites(course: Path, destination: Path, exercise_names: list[str]) -> Path:
    """Copy the suites without their references and mistakes. Return `destination`."""
    for name in exercise_names:
        ignore = shutil.ignore_patterns(to_filename(name), MISTAKES_DIRECTORY, "__pycache__")
        shutil.copytree(course / SOLUTIONS_DIRECTORY / name, destination / name, ignore=ignore)
    return destination


def measure_plain_course(directory: Path, workload: Workload) -> Iterator[Row]:
    course = plain_course.write_course(directory / "course")
    student_count = workload.get_student_count(500)
    submissions = plain_course.write_submissions(directory / "submissions", student_count)
    pytest_suites = _copy_suites(course, directory / "suites", [*plain_course.EXERCISES])
    suites_by_grader = {
        "fresh pytest": pytest_suites,
        "warm fork": pytest_suites,
        "gradescope utils": plain_course.write_unittest_suites(directory / "unittest_suites"),
    }
    yield from compare_with_other_graders(
        course, submissions, suites_by_grader, workload.round_count
    )
    yield _measure_fork_floor(directory, len(plain_course.EXERCISES))


def _measure_fork_floor(directory: Path, exercise_count: int) -> Row:
    seconds = exercise_count * floors.time_empty_task(directory / "sandbox")
    return _format_floor("a worker and a guest for each exercise, with no test", seconds)


def _format_floor(description: str, seconds: float) -> Row:
    """`seconds` is one job's time for one student."""
    return f"floor: {description}", f"{1000 * seconds / _JOB_COUNT:.1f} ms a student"


def measure_many_calls(directory: Path, workload: Workload) -> Iterator[Row]:
    solution = plain_course.format_function("size", "return len(x)")
    assertion = f"all(size([n]) == 1 for n in range({_CALL_COUNT}))"
    for isolation, default_count in (("separate_process", 10), ("same_process", 100)):
        course, submissions, suites = _write_one_test_class(
            directory / isolation, solution, assertion, workload.get_student_count(default_count)
        )
        settings_path = course / SOLUTIONS_DIRECTORY / "size" / "exercise.yaml"
        plain_course.write_file(settings_path, f"isolation: {isolation}")
        for label, measurement in compare_with_other_graders(
            course, submissions, {"fresh pytest": suites}, workload.round_count
        ):
            yield f"{isolation}: {label}", measurement
    yield _format_floor("a byte each way for each call", _CALL_COUNT * floors.time_round_trip())


def _write_one_test_class(
    directory: Path, solution: str, assertion: str, student_count: int
) -> tuple[Path, Path, Path]:
    """Return the paths of a course with one test of `size`, its submissions and its suites."""
    course, submissions = directory / "course", directory / "submissions"
    suite = f"from size import size\ndef test_it(): assert {assertion}"
    plain_course.write_exercise(course, "size", solution, suite)
    for student_id in plain_course.list_student_ids(student_count):
        plain_course.write_solution(submissions, student_id, "size", solution)
    return course, submissions, _copy_suites(course, directory / "suites", ["size"])


def write_bundled_submissions(
    directory: Path, exercise_names: list[str], student_count: int
) -> Path:
    """Write solutions of which a third have a known mistake. Return `directory`."""
    rng = random.Random(student_count)
    for exercise in load_course(ROOT).select_exercises(exercise_names):
        reference = exercise.reference_path.read_bytes()
        wrong_sources = [mistake.apply_to(reference) for mistake in exercise.load_mistakes()]
        for student_id in plain_course.list_student_ids(student_count):
            source = rng.choice(wrong_sources) if rng.random() < 1 / 3 else reference
            plain_course.write_solution(directory, student_id, exercise.name, source.decode())
    return directory


def measure_bundled_course(directory: Path, workload: Workload) -> Iterator[Row]:
    course = directory / "course"
    run_command([GRADER, "init", course], directory)
    names = [*load_course(course).get_assignment("core").exercises]
    suites_by_grader = {"fresh pytest": _copy_suites(course, directory / "suites", names)}
    options = ("--assignment", "core")
    for student_count in [workload.student_count] if workload.student_count else [200, 500]:
        submissions = directory / f"submissions{student_count}"
        write_bundled_submissions(submissions, names, student_count)
        yield from compare_with_other_graders(
            course, submissions, suites_by_grader, workload.round_count, *options
        )
    yield _measure_fork_floor(directory, len(names))
    usage = measure_resource_usage([GRADER, "grade", submissions, *options], course)
    yield "largest worker", f"{usage.peak_child_mb:.0f} MB"


def measure_scaling(directory: Path, workload: Workload) -> Iterator[Row]:
    course = plain_course.write_course(directory / "course")
    times, base_count = [], workload.get_student_count(1000)
    for student_count in (base_count, 10 * base_count):
        submissions = directory / f"submissions{student_count}"
        plain_course.write_submissions(submissions, student_count)
        archive = shutil.make_archive(str(submissions), "zip", submissions)
        command = [GRADER, "grade", archive, "--out", f"out{student_count}"]
        seconds, peak_total_mb, _ = measure_resource_usage(command, course)
        times.append(seconds)
        yield f"{student_count:,} students", f"{seconds:.1f} s, {peak_total_mb:.0f} MB in all"
    yield "ten times the class", f"{times[1] / times[0]:.1f} times the time"

    speedup = _measure_regrade_speedup(
        course, directory / f"submissions{base_count}", workload.round_count
    )
    yield (
        f"regrade of {base_count:,} after one file changed",
        f"{speedup:.1f} times faster than the first run",
    )


def _measure_regrade_speedup(course: Path, submissions: Path, round_count: int) -> float:
    first_seconds, output_directory = _time_grading(course, submissions)
    command = [GRADER, "grade", submissions, "--out", output_directory]
    changed_path = min(submissions.iterdir()) / "median.py"
    regrade_times = []
    for round_index in range(round_count):
        plain_course.write_file(changed_path, f"median = {round_index}")
        regrade_times.append(run_command(command, course).seconds)
    return first_seconds / statistics.median(regrade_times)


def measure_expensive_inputs(directory: Path, workload: Workload) -> Iterator[Row]:
    yield from _measure_expensive_solutions(directory, workload.get_student_count(100))
    yield from _measure_expensive_suites(directory, min(10, workload.get_student_count(10)))
    student_count = min(20, workload.get_student_count(20))
    small_seconds, large_seconds = (
        _time_large_course(directory / f"copies{copy_count}", copy_count, student_count)
        for copy_count in (4, 40)
    )
    ratio = large_seconds / small_seconds
    yield (
        f"{student_count} students, 200 exercises",
        f"{large_seconds:.1f} s: {ratio:.1f} times 20 exercises",
    )


def _measure_expensive_solutions(directory: Path, student_count: int) -> Iterator[Row]:
    course = plain_course.write_course(directory / "course")
    suites = _copy_suites(course, directory / "suites", [*plain_course.EXERCISES])
    submissions = plain_course.write_submissions(directory / "baseline", student_count)
    baseline_seconds, _ = _time_grading(course, submissions)

    submissions = plain_course.write_submissions(
        directory / "numpy", student_count, "import numpy as np\n"
    )
    yield (
        f"{student_count} students who import NumPy",
        _compare_with_pytest(course, submissions, suites),
    )

    submissions = plain_course.write_submissions(
        directory / "loops", student_count, infinite_loop_fraction=0.1
    )
    seconds, _ = _time_grading(course, submissions)
    measurement = f"{seconds:.1f} s, against {baseline_seconds:.1f} s with none"
    yield f"{student_count} students, a tenth loop for ever", measurement


def _measure_expensive_suites(directory: Path, student_count: int) -> Iterator[Row]:
    solution = plain_course.format_function("size", "return len(x)")
    for label, assertion in (
        ("a call with 10 MB of text", "size('x' * 10**7) == 10**7"),
        ("a call with a million numbers", "size([n / 7 for n in range(10**6)]) == 10**6"),
    ):
        course, submissions, suites = _write_one_test_class(
            directory / label, solution, assertion, student_count
        )
        yield (
            f"{student_count} students, {label}",
            _compare_with_pytest(course, submissions, suites),
        )


def _time_large_course(directory: Path, copy_count: int, student_count: int) -> float:
    """Return the seconds to grade correct submissions to `copy_count` copies of the course."""
    course = plain_course.write_course(directory / "course", copy_count)
    submissions = directory / "submissions"
    for exercise in load_course(course).exercises.values():
        reference = exercise.reference_path.read_text("utf-8")
        for student_id in plain_course.list_student_ids(student_count):
            plain_course.write_solution(submissions, student_id, exercise.name, reference)
    seconds, _ = _time_grading(course, submissions)
    return seconds
