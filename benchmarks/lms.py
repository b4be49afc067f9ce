"""How `pull` and `push` scale, against the tests' fake sites on loopback.

A real site's latency dominates, so the request counts say more than the times.
Run it alone with `python -m benchmarks.lms [STUDENT_COUNT]`.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from benchmarks.timing import GRADER, Row, Workload, run_command
from tests.lms.servers.base import ASSIGNMENT_ID, COURSE_ID, TOKEN, FakeSite
from tests.lms.servers.canvas import FakeCanvas
from tests.lms.servers.moodle import FakeMoodle

_SOLUTION = "def total(xs):\n    return sum(xs)\n"
_COURSE_FILES = {
    "exercises/total.py": "def total(xs):\n    raise NotImplementedError\n",
    "solutions/total/total.py": _SOLUTION,
    "solutions/total/test_total.py": "from total import total\n\n"
    "def test_total():\n    assert total([1, 2]) == 3\n",
}


def measure_lms_scaling(directory: Path, workload: Workload) -> Iterator[Row]:
    smaller_count = workload.get_student_count(100)
    for student_count in (smaller_count, 10 * smaller_count):
        for site in (FakeCanvas(max_page_size=100), FakeMoodle()):
            with site, patch.dict(os.environ, {f"{site.name.upper()}_TOKEN": TOKEN}):
                yield from _measure_site(
                    site, directory / f"{site.name}-{student_count}", student_count
                )


def _measure_site(site: FakeSite, course: Path, student_count: int) -> Iterator[Row]:
    settings = (
        f"{site.name}: {{url: '{site.url}', course: {COURSE_ID}}}\n"
        f"assignments: {{lab: {{exercises: [total], {site.name}: {ASSIGNMENT_ID}}}}}\n"
    )
    for name, content in (_COURSE_FILES | {"course.yaml": settings}).items():
        (course / name).parent.mkdir(parents=True, exist_ok=True)
        (course / name).write_text(content)
    for user_id in range(1, student_count + 1):
        site.add_student(user_id, f"Student {user_id}", {"total.py": _SOLUTION.encode()})

    def measure_twice(command: str, *options: str) -> Row:
        measurements = []
        for _ in range(2):
            site.requests.clear()
            seconds = run_command([GRADER, command, site.name, *options], course).seconds
            measurements.append(f"{seconds:.1f} s, {len(site.requests):,} requests")
        label = f"`{command} {site.name}`, {student_count:,} students"
        return label, "; unchanged: ".join(measurements)

    yield measure_twice("pull")
    run_command([GRADER, "grade", "pulled/lab"], course)
    yield measure_twice("push", "--yes")
    if any(student.score != site.max_score for student in site.students.values()):
        raise SystemExit(f"`push {site.name}` did not post every mark.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        sizes = Workload(int(sys.argv[1]) if sys.argv[1:] else None, 1)
        for row in measure_lms_scaling(Path(temporary_directory), sizes):
            print("| {} | {} |".format(*row), flush=True)
