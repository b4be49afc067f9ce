"""Measures the output stage of `grade`, and the report's response times in Chromium."""

import random
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec
import psutil

from benchmarks.commands import start_browser
from benchmarks.timing import GRADER, ROOT, Row, Workload, run_command
from grader.course.model import load_course
from grader.reporting.disk import Spool
from grader.reporting.graded_files import GradedFilesReader
from grader.reporting.writer import OutputWriter
from grader.results.records import StudentRecord, read_results

# Each runs in the page, in this order, and is timed until the next frame has been painted.
_ACTIONS = {
    "Search": "search.value = 'stu 1'; search.dispatchEvent(new Event('input'))",
    "Clear the search": "clear.click()",
    "Sort": "document.querySelector('[data-column=final]').click()",
    "Next page": "more.click()",
    "Open a student": "document.querySelector('#class tbody a').click()",
    "Back to the class": "back.click()",
    "Filter by an outcome bar": (
        "document.querySelector('#outcomes a')"
        ".dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true}))"
    ),
}
_TIMED_SCRIPT = """
const [report, startTime] = [arguments[0], performance.now()];
%s;
requestAnimationFrame(() => setTimeout(() => report(performance.now() - startTime)));
"""


def measure_report(directory: Path, workload: Workload) -> Iterator[Row]:
    student_count = workload.get_student_count(1000)
    yield from _measure_outputs(directory, student_count)
    if not (browser_path := shutil.which("chromium")):
        return
    with start_browser(browser_path) as browser:
        browser.set_window_size(1280, 900)
        browser.get((directory / "class" / "report.html").as_uri())
        milliseconds = browser.execute_async_script(
            "new PerformanceObserver((list) => arguments[0](list.getEntries().at(-1).startTime))"
            ".observe({type: 'paint', buffered: true})"
        )
        yield "First paint of the overview", f"{milliseconds:.0f} ms"
        for label, script in _ACTIONS.items():
            yield label, f"{browser.execute_async_script(_TIMED_SCRIPT % script):.0f} ms"


def _measure_outputs(directory: Path, student_count: int) -> Iterator[Row]:
    """Write the outputs of a class whose answers are drawn from those of the sample class."""
    sample_directory, output_directory = directory / "sample", directory / "class"
    command = [GRADER, "grade", "examples/submissions", "--assignment", "core"]
    run_command([*command, "--out", sample_directory], ROOT, allowed_statuses=(0, 1))
    results = read_results(sample_directory / "results.json")
    with GradedFilesReader(sample_directory) as reader:
        samples = [(r, reader.read_student(key).files) for key, r in results.students.items()]
    generator = random.Random(0)
    results.students = {}
    (output_directory / ".grading").mkdir(parents=True)
    keys = [f"s{number:05}" for number in range(student_count)]
    assignment = load_course(ROOT).assignments["core"]
    start_time = time.process_time()
    with (
        Spool(directory) as spool,
        OutputWriter(output_directory, assignment, keys, spool) as writer,
    ):
        for number, key in enumerate(keys):
            record, files = _draw_student(samples, generator)
            results.students[key] = msgspec.structs.replace(record, name=f"Student {number}")
            writer.add_student(key, results.students[key], files)
        writer.publish(results, b"{}")
    milliseconds = 1000 * (time.process_time() - start_time) / student_count
    yield f"All outputs, {student_count:,} students", f"{milliseconds:.2f} ms of CPU a student"
    yield "Memory after writing them", f"{psutil.Process().memory_info().rss / 2**20:.0f} MB"
    yield "report.html", f"{(output_directory / 'report.html').stat().st_size / 2**20:.1f} MB"


def _draw_student(
    samples: list[tuple[StudentRecord, dict[str, bytes]]], generator: random.Random
) -> tuple[StudentRecord, dict[str, bytes]]:
    """Return a record and files in which each exercise comes from a random sample student."""
    record, _ = generator.choice(samples)
    exercises, files = {}, {}
    for name in record.exercises:
        sample_record, sample_files = generator.choice(samples)
        exercises[name] = sample_record.exercises[name]
        if source := sample_files.get(f"{name}.py"):
            files[f"{name}.py"] = source
    score = sum(result.score or 0 for result in exercises.values())
    return msgspec.structs.replace(record, exercises=exercises, score=score, raw_score=score), files
