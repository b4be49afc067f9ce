"""Times each command on the bundled course and a large one, as a multiple of `python -c pass`."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks import other_graders, plain_course, study
from benchmarks.timing import BARE_PYTHON, GRADER, Row, Timer, Workload, compare_times, run_command
from grader.course.model import load_course

_FAST_RUN_COUNT, _SLOW_RUN_COUNT, _WATCH_RUN_COUNT = 15, 3, 9
_BUNDLED_SUFFIX, _LARGE_SUFFIX = ", 15 exercises", ", 200 exercises"
_output_numbers = count()


def _time_command(command: list[str], cwd: Path) -> float:
    """Return the seconds that `command` took. Status 1 is allowed, since it means failed tests."""
    return run_command(command, cwd, allowed_statuses=(0, 1)).seconds


def _measure_command(
    cwd: Path, *arguments: str, run_count: int = _FAST_RUN_COUNT, label_suffix: str = ""
) -> Row:
    """Time `grader` with `arguments`. In each run, NEW is replaced by an unused path."""

    def time_grader() -> float:
        new_path = f"../new{next(_output_numbers)}"
        expanded_arguments = [argument.replace("NEW", new_path) for argument in arguments]
        return _time_command([GRADER, *expanded_arguments], cwd)

    seconds, ratio = compare_times(time_grader, partial(_time_command, BARE_PYTHON, cwd), run_count)
    label = " ".join(["grader", *arguments]).split(" --out")[0].removesuffix(" NEW")
    return f"`{label}`{label_suffix}", f"{seconds:.2f} s: {ratio:.1f} times bare Python"


_measure_slow_command = partial(_measure_command, run_count=_SLOW_RUN_COUNT)


def _create_courses(directory: Path) -> tuple[Path, Path]:
    """Return the roots of a copy of the bundled course, and of a plain one with 200 exercises."""
    run_command([GRADER, "init", "bundled"], directory)
    return directory / "bundled", plain_course.write_course(directory / "large", copy_count=40)


def measure_student_commands(directory: Path, _workload: Workload) -> Iterator[Row]:
    bundled_course, large_course = _create_courses(directory)
    yield _measure_command(bundled_course, "--help")
    yield _measure_command(bundled_course)
    yield _measure_command(large_course, label_suffix=_LARGE_SUFFIX)
    yield from _compare_check_with_pytest(bundled_course)
    yield _measure_slow_command(bundled_course, "check", label_suffix=_BUNDLED_SUFFIX)
    yield _measure_command(large_course, "check", "median", label_suffix=_LARGE_SUFFIX)
    yield _measure_command(bundled_course, "hint", "gini")
    submit_arguments = ("submit", "--student", "ada", "--out", "NEW.zip")
    yield _measure_command(bundled_course, *submit_arguments)
    yield _measure_command(large_course, *submit_arguments, label_suffix=_LARGE_SUFFIX)
    for exercise in load_course(bundled_course).select_exercises(["knn", "random_forest"]):
        shutil.copy(exercise.reference_path, exercise.stub_path)
        yield _measure_slow_command(bundled_course, "show", exercise.name)


def _compare_check_with_pytest(course: Path) -> Iterator[Row]:
    """Compare `grader check gini` with plain pytest on the same tests and the same solution."""
    exercise = load_course(course).get_exercise("gini")
    suites = shutil.copytree(exercise.solution_directory, course.parent / "suites" / "gini")
    shutil.copy(exercise.checks_path, suites / "test_public.py")
    pytest_options = [*other_graders.PYTEST_OPTIONS, "--disable-plugin-autoload"]

    def time_pytest() -> float:
        shutil.copy2(exercise.stub_path, suites)
        return _time_command([sys.executable, "-m", "pytest", *pytest_options], suites)

    time_check = partial(_time_command, [GRADER, "check", "gini"], course)
    reference = exercise.reference_path.read_text("utf-8")
    sources = {"wrong": f"{reference}\ndef gini(labels): return 0.5\n", "right": reference}
    for source_label, source in sources.items():
        plain_course.write_file(exercise.stub_path, source)
        comparisons = {
            "`grader check gini`": compare_times(time_check, time_pytest, _FAST_RUN_COUNT),
            "`--watch`": _compare_watch_latency(course, exercise.stub_path, time_pytest),
        }
        for label, (seconds, ratio) in comparisons.items():
            yield f"{label}, {source_label}", f"{seconds:.2f} s: {ratio:.2f} of bare pytest's time"


def _compare_watch_latency(
    course: Path, solution_path: Path, baseline: Timer
) -> tuple[float, float]:
    """Return the seconds from a save to the result of `--watch`, and the ratio to `baseline`."""
    command = [GRADER, "check", solution_path.stem, "--watch"]
    with subprocess.Popen(command, cwd=course, stdout=subprocess.PIPE) as process:

        def wait_for_result() -> None:
            assert process.stdout
            next(line for line in process.stdout if b"Checked at" in line)

        def time_save() -> float:
            time.sleep(0.3)  # Lets the watcher finish preloading.
            start_time = time.perf_counter()
            with solution_path.open("a", encoding="utf-8") as file:
                file.write("# saved\n")
            wait_for_result()
            return time.perf_counter() - start_time

        try:
            wait_for_result()
            return compare_times(time_save, baseline, _WATCH_RUN_COUNT)
        finally:
            process.terminate()


def measure_teacher_commands(directory: Path, workload: Workload) -> Iterator[Row]:
    bundled_course, large_course = _create_courses(directory)
    yield _measure_slow_command(bundled_course, "init", "NEW")
    yield _measure_slow_command(bundled_course, "verify", "gini")
    yield _measure_slow_command(bundled_course, "verify", "gini", "--mutate")
    for course, suffix in ((bundled_course, _BUNDLED_SUFFIX), (large_course, _LARGE_SUFFIX)):
        for arguments in (["verify"], ["verify", "--mutate"], ["release", "NEW"]):
            yield _measure_command(course, *arguments, run_count=1, label_suffix=suffix)
    for arguments in (["anki"], ["moodle-xml"], ["gradescope", "--assignment", "core"]):
        yield _measure_slow_command(bundled_course, "export", *arguments, "--out", "NEW")
    yield from _measure_class_outputs(directory, workload.get_student_count(100))


def _measure_class_outputs(directory: Path, base_count: int) -> Iterator[Row]:
    """Time the gradebook exports and the report page of a graded class."""
    course = plain_course.write_course(directory / "plain")
    for student_count in (base_count, 10 * base_count):
        suffix = f", {student_count:,} students"
        submissions = directory / f"submissions{student_count}"
        plain_course.write_submissions(submissions, student_count)
        rows = "".join(
            f"Sample {student_id},{number},{student_id},A\n"
            for number, student_id in enumerate(plain_course.list_student_ids(student_count), 1)
        )
        plain_course.write_file(course / "roster.csv", f"Student,ID,SIS Login ID,Section\n{rows}")
        run_command([GRADER, "grade", submissions, "--roster", "roster.csv"], course)
        for target in ("canvas", "moodle"):
            arguments = ("export", target, "--out", "NEW.csv")
            yield _measure_slow_command(course, *arguments, label_suffix=suffix)
        if browser_path := shutil.which("chromium"):
            measurement = _measure_page_load(browser_path, course / "results" / "report.html")
            yield f"report.html in Chromium{suffix}", measurement


def start_browser(browser_path: str) -> Any:
    """Return a WebDriver for headless Chromium, which the caller must quit."""
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = browser_path
    for flag in ("--headless", "--disable-background-networking", "--disable-component-update"):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def _measure_page_load(browser_path: str, page_path: Path) -> str:
    with start_browser(browser_path) as browser:
        browser.get(page_path.as_uri())
        milliseconds = browser.execute_script("return performance.getEntries()[0].loadEventEnd")
    return f"{milliseconds / 1000:.2f} s to load {page_path.stat().st_size / 2**20:.1f} MB"


def measure_study_commands(_directory: Path, _workload: Workload) -> Iterator[Row]:
    for label, ratio in study.measure_startup_ratios():
        yield label, f"{ratio:.1f} times bare Python"
