"""`python -m benchmarks [NAME...]` prints the tables of docs/performance.md."""

import compileall
import os
import platform
import tempfile
from functools import partial
from pathlib import Path

import click

from benchmarks import (
    commands,
    example_courses,
    frames_course,
    grading,
    lms,
    pages,
    report,
    script_course,
    server,
    server_pages,
    similarity,
)
from benchmarks.timing import ROOT, Workload
from grader.engine.engine import count_usable_cores

# Each name's table heading, and the function that yields its rows given a temporary directory
# and the workload.
BENCHMARKS = {
    "plain": (
        "Five small exercises, 45 ordinary tests, 40% of the files wrong",
        grading.measure_plain_course,
    ),
    "bundled": (
        "The five core exercises with feedback on, a third of the files wrong",
        grading.measure_bundled_course,
    ),
    "frames": (
        "pandas and scikit-learn, 12 tests of which one inspects a model, 40% of the files wrong",
        frames_course.measure_frames_course,
    ),
    "frames_data": (
        "The same, with tests that see only frames and numbers",
        partial(frames_course.measure_frames_course, inspects_model=False),
    ),
    "script": (
        "One script, 15 runs by `subprocess`, 40% of the files wrong",
        script_course.measure_script_course,
    ),
    "data_science": (
        "A notebook with pandas, scikit-learn and a plot, 12 tests, half of the files wrong",
        partial(example_courses.measure_example_course, "data_science"),
    ),
    "scripts": (
        "Two scripts, 20 runs by `subprocess`, half of the files wrong",
        partial(example_courses.measure_example_course, "scripts"),
    ),
    "calls": ("A test of 100,000 calls", grading.measure_many_calls),
    "scale": ("The plain course, from a zip download", grading.measure_scaling),
    "awkward": ("Inputs that cost more than the usual", grading.measure_expensive_inputs),
    "students": ("Students' commands", commands.measure_student_commands),
    "teachers": ("Teachers' commands", commands.measure_teacher_commands),
    "report": ("The outputs and the report", report.measure_report),
    "pages": ("The marking pages", pages.measure_marking_pages),
    "similarity": ("Similarity", similarity.measure_similarity),
    "lms": ("`pull` and `push`, against local fake sites", lms.measure_lms_scaling),
    "latency": ("The server: one core submission at a time", server.measure_latency),
    "rush": ("The server: a deadline rush, on the core exercises", server.measure_core_rush),
    "plain_rush": ("The server: a deadline rush, on the plain course", server.measure_plain_rush),
    "small_rush": (
        "The server: a deadline rush, on two exercises of the plain course",
        partial(server.measure_plain_rush, exercise_names=("word_count", "median")),
    ),
    "failures": ("The server: `kill -9` and a full disk", server.measure_failures),
    "memory": ("The server: memory over many submissions", server.measure_memory),
    "server_pages": ("The server's pages", server_pages.measure_server_pages),
    "study": ("Cards and quizzes", commands.measure_study_commands),
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*BENCHMARKS]))
@click.option(
    "--students",
    "student_count",
    type=click.IntRange(min=1),
    help="The class size. `scale` and `teachers` also use ten times as many.",
)
@click.option(
    "--rounds",
    "round_count",
    type=click.IntRange(min=1),
    default=3,
    show_default=True,
    help="How many times each grader runs in a comparison.",
)
def main(names: tuple[str, ...], student_count: int | None, round_count: int) -> None:
    """Run the named benchmarks, or all of them."""
    # Use cached bytecode, as after `pip install`. The other graders cache their suites too.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    compileall.compile_dir(ROOT / "grader", quiet=1)
    print(f"Python {platform.python_version()}, {platform.machine()}, {count_usable_cores()} cores")
    workload = Workload(student_count, round_count)
    for name in names or BENCHMARKS:
        heading, measure_rows = BENCHMARKS[name]
        print(f"\n| {heading} | |\n|---|---|")
        with tempfile.TemporaryDirectory() as directory:
            for label, measurement in measure_rows(Path(directory), workload):
                print(f"| {label} | {measurement} |", flush=True)


main()
