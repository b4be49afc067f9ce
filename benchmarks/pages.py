"""Response times of the marking pages, for a large class whose rubrics are mostly marked.

Run it with `python -m benchmarks pages`. The results are built directly, with no grading.
"""

import re
import statistics
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

import msgspec
from werkzeug.test import TestResponse

from benchmarks.timing import ROOT, Row, Workload
from grader.course.model import Course, load_course
from grader.reporting.graded_files import GradedFiles, GradedFilesWriter
from grader.reporting.output_directory import (
    GRADED_FILES_FILENAME,
    OUTPUT_STATE_DIRECTORY,
    RESULTS_FILENAME,
)
from grader.results.models import Example, ExerciseResult, TestResult
from grader.results.records import RESULTS_FORMAT, ClassResults, StudentRecord
from grader.reviews.digests import compute_answer_digests
from grader.reviews.editing import Anchor, Choice, Editor
from grader.reviews.store import ReviewStore
from grader.web.local import AccessTokens, LocalResults, create_local_app
from grader.web.marking.answers import create_alias

EXERCISE_NAMES = [f"task{number}" for number in range(5)]
SETTINGS = "rubric:\n  - Names: 2\n  - Comments: 1\n  - Method: [Direct: 2, Unclear: 0]\n"
GROUP_COUNT = 10  # so that a group is a tenth of the class
RUN_COUNT = 7


def measure_marking_pages(directory: Path, workload: Workload) -> Iterator[Row]:
    student_count = workload.get_student_count(1000)
    course = write_course(directory)
    results = write_results(course, directory / "results", student_count)
    write_reviews(course, results)

    start_time = time.perf_counter()
    local_results, tokens = LocalResults(directory, directory / "results", "kim"), AccessTokens()
    local_results.preload()
    client = create_local_app(local_results, tokens, hides_names=True).test_client()
    yield f"Start, {student_count:,} students", f"{time.perf_counter() - start_time:.2f} s"

    page = client.get(f"/?token={tokens.reusable}", follow_redirects=True).text
    path, numbers = f"/exercises/task0/{create_alias('s0')}", count()
    fields = {
        "csrf_token": re.findall(r'name="csrf_token" value="([^"]+)', page)[0],
        "digest": results.students["s0"].answer_digests["task0"],
        "action": "comment",
        "anchor": "file-0-line-2",
    }

    def post_comment(scope: str) -> TestResponse:
        data = fields | {"scope": scope, "text": f"Comment {next(numbers)}"}
        return client.post(path, data=data, follow_redirects=True)

    def load_after_rubric_change() -> TestResponse:
        settings = SETTINGS.replace("Names: 2", f"Names: {3 + next(numbers)}")
        (directory / "solutions/task0/exercise.yaml").write_text(settings, "utf-8")
        return client.get(path)

    requests: dict[str, Callable[[], TestResponse]] = {
        "The overview of five exercises": lambda: client.get("/"),
        "An exercise's list of answers": lambda: client.get("/exercises/task0"),
        "An answer": lambda: client.get(path),
        "An answer, after a change to the rubric": load_after_rubric_change,
        "Saving a comment, and the page after it": lambda: post_comment(""),
        f"The same for a group of {student_count // GROUP_COUNT}": lambda: post_comment("group"),
    }
    for label, send_request in requests.items():
        times = [time_request(send_request) for _ in range(RUN_COUNT)]
        yield label, f"{statistics.median(times):.0f} ms, at most {max(times):.0f} ms"


def time_request(send_request: Callable[[], TestResponse]) -> float:
    start_time = time.perf_counter()
    if (response := send_request()).status_code != 200:
        raise SystemExit(f"{response.request.path} answered {response.status}")
    return (time.perf_counter() - start_time) * 1000


def write_course(root: Path) -> Course:
    (root / "exercises").mkdir()
    for name in EXERCISE_NAMES:
        (root / "solutions" / name).mkdir(parents=True)
        (root / f"exercises/{name}.py").touch()
        (root / f"solutions/{name}/{name}.py").write_bytes(read_sample_source())
        (root / f"solutions/{name}/test_{name}.py").touch()
        (root / f"solutions/{name}/exercise.yaml").write_text(SETTINGS, "utf-8")
    return load_course(root)


def read_sample_source() -> bytes:
    return (ROOT / "solutions/knn/knn.py").read_bytes()


def write_results(course: Course, output_directory: Path, student_count: int) -> ClassResults:
    (state_directory := output_directory / OUTPUT_STATE_DIRECTORY).mkdir(parents=True)
    results, source = ClassResults(RESULTS_FORMAT, {}), read_sample_source()
    tests = [TestResult(f"test_{n}", "failed" if n < 3 else "passed") for n in range(12)]
    with GradedFilesWriter(str(state_directory / GRADED_FILES_FILENAME)) as writer:
        for number in range(student_count):
            files = {e.filename: b"# %d\n%b" % (number, source) for e in course.exercises.values()}
            example, group = Example("f([1])", "0", "1"), f"g{number % GROUP_COUNT}"
            result = ExerciseResult("failed", 7.5, 10, tests, example, group=group)
            record = StudentRecord(None, 75, dict.fromkeys(EXERCISE_NAMES, result))
            record.name = f"Pat Sample {number}"
            record.answer_digests = compute_answer_digests(EXERCISE_NAMES, files, {})
            results.students[f"s{number}"] = record
            writer.add_student(f"s{number}", GradedFiles(files))
    (output_directory / RESULTS_FILENAME).write_bytes(msgspec.json.encode(results))
    return results


def write_reviews(course: Course, results: ClassResults) -> None:
    """Mark and comment on every answer of nine students in ten."""
    store = ReviewStore(course.root)
    with store.lock():
        for number, (key, record) in enumerate(results.students.items()):
            entries = []
            for name, digest in record.answer_digests.items() if number % 10 != 9 else ():
                editor = Editor(name, "kim")
                entries.append(editor.create_comment(digest, f"Remark {number % 300}", Anchor()))
                for item in course.exercises[name].rubric:
                    choice = Choice("Direct") if item.levels else Choice("", 1, item.points)
                    entries.append(editor.create_mark(digest, item, choice))
            store.add_entries(key, {}, entries)
